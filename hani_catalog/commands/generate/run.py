"""A run of the generator: making numbered scenarios, no two alike, and saving all of them or none."""

import secrets
import shlex
import shutil
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from hani_catalog.analysis.identity import identify
from hani_catalog.commands.generate.patterns import Fresh, Like, Source
from hani_catalog.commands.generate.request import (
    Amount,
    CannotGenerate,
    GenerationRequest,
    OutOfReach,
    check_run,
    checked_sizes,
    checked_span,
    usable_name,
)
from hani_catalog.commands.generate.search import Found, refusal, search
from hani_catalog.commands.generate.steering import Figures
from hani_catalog.formats.negmas_yaml import write
from hani_catalog.formats.registry import may_be_scenario
from hani_catalog.model import Scenario
from hani_catalog.pipeline.tree import walk
from hani_catalog.support.files import clear_abandoned, scratch_folder
from hani_catalog.support.names import quote
from hani_catalog.support.numbers import counted
from hani_catalog.support.workers import spread

_MOST_VARIANTS = 100
"""How often a scenario that repeats an earlier one is made again."""
_SEED_BITS = 64
"""Whoever guesses the seed can remake a scenario's withheld preferences."""

_SCRATCH = ".generating-"


@dataclass(frozen=True)
class Made:
    scenario: Scenario
    figures: Figures
    content_hash: str


@dataclass(frozen=True)
class Batch:
    """All that is needed to make any one scenario of a run, in any process."""

    pattern: Fresh | Like
    request: GenerationRequest
    count: int
    name: str
    record: dict[str, Any]
    """The part of the `generated` record that all the run's scenarios share."""

    @classmethod
    def plan(
        cls,
        *,
        count: int,
        issues: Amount | None,
        values: Amount | None,
        parties: Amount | None,
        opposition: Amount | None,
        reserved: Amount | None,
        balance: Amount | None,
        seed: int | None,
        like: Source | None,
        name: str | None,
    ) -> Self:
        """Check the options, and read the scenario to imitate if there is one."""
        if seed is None:
            seed = secrets.randbits(_SEED_BITS)
        request = GenerationRequest(
            issues=None,
            values=None,
            parties=None,
            opposition=checked_span("opposition", opposition, least=0, most=float("inf")),
            reserved=checked_span("reserved", reserved, least=0, most=1),
            balance=checked_span("balance", balance, least=-1, most=1),
            seed=seed,
        )
        pattern: Fresh | Like
        if like is None:
            sizes = checked_sizes(
                issues=5 if issues is None else issues,
                values=5 if values is None else values,
                parties=2 if parties is None else parties,
            )
            pattern = Fresh(*sizes)
            request = replace(request, issues=pattern.issues, values=pattern.values, parties=pattern.parties)
            default_name, record = "Generated", {"options": request.options()}
        elif any(size is not None for size in (issues, values, parties)):
            raise CannotGenerate("like keeps its source's issues, values and parties, so they cannot be given too.")
        else:
            pattern = Like.read(like)
            default_name = usable_name(pattern.original.name)
            options = f"--like {shlex.quote(pattern.original.info.derived_from)} {request.options()}"
            record = {"options": options, "original_hash": pattern.original_hash}

        name = default_name if name is None else name
        check_run(count, seed, name)
        return cls(pattern, request, count, name, {"by": f"hani-catalog {version('hani-catalog')}", **record})

    @property
    def numbers(self) -> range:
        return range(1, self.count + 1)

    def name_of(self, number: int) -> str:
        """The name of a scenario's folder."""
        return f"{self.name}-{number:04}"

    def make_all(self, parallel: bool) -> list[Made]:
        """Every scenario, in order.

        Raises:
            CannotGenerate: A target is out of reach, or too few different scenarios meet it.
        """
        first_tries = spread(self._make, self.numbers, "Generating", parallel)
        made: dict[str, Made] = {}
        for number, first_try in zip(self.numbers, first_tries, strict=True):
            new = first_try if first_try.content_hash not in made else self._unlike(made, number)
            made[new.content_hash] = new
        return list(made.values())

    def _unlike(self, earlier: dict[str, Made], number: int) -> Made:
        """Make a duplicate again until it differs from the earlier scenarios. Later ones do not affect it."""
        for variant in range(1, _MOST_VARIANTS):
            try:
                again = self._make(number, variant)
            except OutOfReach:
                break
            if again.content_hash not in earlier:
                return again
        found = counted(len(earlier), "different scenario")
        raise CannotGenerate(f"These options gave only {found}. Lower the count, or give a range of reserved values.")

    def _labelled(self, found: Found, number: int) -> Scenario:
        """A scenario with its name and its record."""
        target = {"opposition": found.target.opposition}
        if found.target.balance is not None:
            target["balance"] = found.target.balance
        record = {**self.record, "number": number, "target": target}
        info = found.scenario.info
        title = f"{info.title} {number}" if info.title else ""
        info = replace(info, title=title, app={**info.app, "generated": record})
        name = self.name_of(number)
        return replace(found.scenario, id=name, space_name=name, category="", info=info)

    def _make(self, number: int, variant: int = 0) -> Made:
        found = search(self.pattern, self.request, number, variant)
        if not isinstance(found, Found):
            raise refusal(self.pattern, self.request, number, found)
        return Made(self._labelled(found, number), found.figures, identify(found.scenario).content)


def check_place(destination: Path, names: Sequence[str]) -> None:
    """Refuse a folder in which the scenarios would replace something, or lie inside another."""
    if not destination.exists():
        return
    # Windows and macOS take names that differ only in case for one.
    taken = {path.name.casefold(): path.name for path in destination.iterdir()}
    for name in names:
        if clash := taken.get(name.casefold()):
            advice = "Choose another folder, or another --name."
            raise CannotGenerate(f"{quote(clash)} already exists, and nothing is overwritten. {advice}")
    if any(map(may_be_scenario, walk(destination, descend=False).folders)):
        raise CannotGenerate("This folder holds a scenario's own files. Choose one that is new, or holds scenarios.")


def save_all(scenarios: Sequence[Scenario], destination: Path) -> None:
    """Write a folder for each scenario. They are staged in a hidden folder, and a failure removes them all."""
    with ExitStack() as undo:
        for folder in reversed([destination, *destination.parents]):
            if not folder.exists():
                folder.mkdir()
                undo.callback(_remove_if_empty, folder)
        clear_abandoned(destination, _SCRATCH)
        with scratch_folder(destination, _SCRATCH) as scratch:
            for scenario in scenarios:
                _write_folder(scenario, scratch / scenario.name)
            # Check again: the folder may have changed during a long search.
            check_place(destination, [scenario.name for scenario in scenarios])
            for scenario in scenarios:
                placed = (scratch / scenario.name).rename(destination / scenario.name)
                undo.callback(shutil.rmtree, placed, ignore_errors=True)
        undo.pop_all()


def _write_folder(scenario: Scenario, folder: Path) -> None:
    folder.mkdir()
    for name, content in write(scenario).items():
        (folder / name).write_bytes(content)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
