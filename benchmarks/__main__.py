"""Print the manual's table of speeds."""

import random
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import agents, analysis, building, generating, previewing, ranking, scoring, workbench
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
    PREVIEW = "preview"
    GENERATE = "generate"
    SCORE = "score"
    GROWTH = "growth"
    RANK = "rank"
    WORKBENCH = "workbench"
    AGENTS = "agents"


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
            Part.PREVIEW: previewing.measure(scratch),
            Part.GENERATE: generating.measure(scratch),
            Part.GROWTH: scoring.growth(scratch),
            Part.RANK: ranking.measure(scratch),
            Part.WORKBENCH: workbench.measure(scratch),
            Part.AGENTS: agents.measure(tree, scenarios),
        }
        if (tree / scoring.SCENARIO).is_dir():
            parts[Part.SCORE] = scoring.measure(tree, scratch)
        elif only and Part.SCORE in only:
            raise typer.BadParameter(f"'score' needs a tree that has {scoring.SCENARIO}.", param_hint="--only")
        print("| Work | This project | Compared with | Result |\n|---|---|---|---|")
        for part in only or parts:
            for row in parts[part]:
                print(row, flush=True)


if __name__ == "__main__":
    typer.run(main)
