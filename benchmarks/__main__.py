"""Print the manual's table of speeds."""

import random
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import analysis, building
from benchmarks.synthetic import additive, save
from benchmarks.timing import Row
from hani_catalog import load
from hani_catalog.pipeline.catalog import survey


class Part(StrEnum):
    LIBRARY = "library"
    STATS = "stats"
    CHECK = "check"
    ISSUES = "issues"
    BUILD = "build"
    SCALE = "scale"


def _stand_in_tree(folder: Path) -> Path:
    dice = random.Random(0)
    for number in range(278):
        sizes = [dice.randint(2, 8) for _ in range(dice.randint(2, 7))]
        save(additive(sizes, dice.choice([2, 2, 2, 2, 3]), number), folder / f"Group{number % 13}" / f"Made{number}")
    return folder


def main(
    tree: Annotated[Path | None, typer.Argument(help="NegMAS YAML scenarios. Without it, 278 are generated.")] = None,
    full: Annotated[bool, typer.Option(help="Give NegMAS the whole tree, which takes ten minutes.")] = False,
    only: Annotated[list[Part] | None, typer.Option(help="Run just these parts.")] = None,
) -> None:
    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory)
        tree = tree or _stand_in_tree(scratch / "tree")
        scenarios = [replace(load(each.path), id=each.id) for each in survey([tree]).scenarios]
        parts: dict[Part, Iterator[Row]] = {
            Part.LIBRARY: analysis.library(tree, scenarios),
            Part.STATS: analysis.stats(tree, scenarios, scratch, full),
            Part.CHECK: analysis.check(tree, scenarios),
            Part.ISSUES: analysis.many_issues(scratch),
            Part.BUILD: building.build(tree, scenarios, scratch),
            Part.SCALE: building.scale(scenarios, scratch),
        }
        print("| Work | Ours | Beside | Result |\n|---|---|---|---|")
        for part in only or Part:
            for row in parts[part]:
                print(row, flush=True)


if __name__ == "__main__":
    typer.run(main)
