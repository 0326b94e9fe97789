"""The folder of `run --out`: resuming what it holds, and adding each negotiation as it ends."""

import codecs
import errno
import mmap
import os
import platform
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import fields
from importlib.metadata import packages_distributions, version
from pathlib import Path
from typing import Self

import msgspec
from filelock import FileLock, Timeout

from hani_catalog.agents.matches import RunStopped
from hani_catalog.agents.tournament import Tournament
from hani_catalog.model import Scenario
from hani_catalog.results.saved_rows import Changed, Originals
from hani_catalog.results.saved_run import (
    PLAN_FILE,
    ROWS_FILE,
    Ending,
    Key,
    Plan,
    Row,
    SavedScenario,
    Terms,
    is_saved_run,
    read_plan,
    read_rows,
)
from hani_catalog.support.files import write_atomically
from hani_catalog.support.names import quote

_LOCK_FILE = ".hani-catalog.lock"
_SECONDS_BETWEEN_SYNCS = 1.0
"""A killed process loses no line. This bounds what a power cut loses."""


class RunFolder:
    """A saved run that is open for writing. Each method raises `RunStopped` if the folder cannot take this run."""

    def __init__(self, path: Path, kind: type[Ending]) -> None:
        """`kind` is `Row` to keep the offers of the rows that are there, and `Ending` otherwise."""
        self.path = path
        self.rows: dict[Key, Ending] = {}
        """Those that were there at the start."""
        self.plan: Plan | None = None
        self._kind = kind
        self._open = ExitStack()
        self._synced = 0.0

    def __enter__(self) -> Self:
        with ExitStack() as stack, self._writing():
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(FileLock(self.path / _LOCK_FILE, timeout=0))
            except Timeout:
                raise RunStopped(
                    f"Another run is writing to {self.path}. Wait for it, or use another folder."
                ) from None
            stack.callback(self._remove_lock)
            self._read()
            self._open = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def _remove_lock(self) -> None:
        with suppress(OSError):  # Windows removes it on release.
            (self.path / _LOCK_FILE).unlink()

    def _read(self) -> None:
        for name in (PLAN_FILE, ROWS_FILE):
            if (self.path / name).is_symlink():
                raise self._refusal(f"Its {name} is a link, which is not followed.")
        if not is_saved_run(self.path):
            if (self.path / ROWS_FILE).exists():
                raise self._refusal(f"It has a {ROWS_FILE}, but no {PLAN_FILE} to say what that is of.")
            return
        plan = read_plan(self.path)
        for number, row in read_rows(self.path, self._kind):
            if self.rows.setdefault(row.key, row) is not row:
                raise self._refusal(f"Line {number:,} of its {ROWS_FILE} repeats an earlier negotiation.")
        # A command that saved nothing, perhaps for a slip in a model's name, binds no later one.
        self.plan = _as_far_as_played(plan, self.rows) if self.rows else None

    def by_saved_id(self, scenarios: Sequence[Scenario]) -> dict[str, Scenario]:
        """The scenarios, under the ids that the folder already has for them. An id depends on where its tree starts."""
        originals = Originals(scenarios)
        saved_ids: dict[str, str] = {}
        for saved in self.plan.scenarios if self.plan else ():
            try:
                found = originals.find(saved)
            except Changed as error:
                raise self._refusal(str(error)) from None
            if found and (found.id == saved.id or found.id not in saved_ids):
                saved_ids[found.id] = saved.id
        return {saved_ids.get(scenario.id, scenario.id): scenario for scenario in scenarios}

    def begin(self, tournament: Tournament, command: str, sets: Mapping[str, str]) -> None:
        """Record the tournament in `run.json`, with what the folder already holds."""
        commands = (command,) if command else ()
        plan = msgspec.structs.replace(
            tournament.plan, commands=commands, versions=_versions(tournament), sets=dict(sets)
        )
        if self.plan is not None:
            self._check_terms(self.plan.terms, plan.terms)
            self._check_players(self.plan, tournament)
            plan = self._joined(self.plan, plan)
        self.plan = plan
        with self._writing():
            write_atomically(self.path / PLAN_FILE, msgspec.json.format(msgspec.json.encode(plan)) + b"\n")
            self._file = self._open.enter_context((self.path / ROWS_FILE).open("a+b", buffering=0))
            self._open.callback(self._sync)
            self._mend_last_line()

    def add(self, row: Row) -> None:
        """Append a row. If the disk is full, the part that was written is cut off at the next resume."""
        line = memoryview(msgspec.json.encode(row) + b"\n")
        with self._writing():
            while line:
                line = line[self._file.write(line) :]
        if time.monotonic() > self._synced + _SECONDS_BETWEEN_SYNCS:
            self._sync()

    def _sync(self) -> None:
        with suppress(OSError):  # Not every file system can.
            os.fsync(self._file.fileno())
        self._synced = time.monotonic()

    def _mend_last_line(self) -> None:
        """Cut off a line that a crash left half written, or end one that only lacks its line break."""
        if not self._file.seek(0, os.SEEK_END):
            return
        with mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            start = content.rfind(b"\n") + 1
            last = content[start:].removeprefix(codecs.BOM_UTF8)
        if not last:
            return
        try:
            msgspec.json.decode(last, type=Ending)
        except ValueError:
            self._file.truncate(start)
        else:
            self._file.write(b"\n")

    def _check_terms(self, saved: Terms, terms: Terms) -> None:
        for field in fields(Terms):
            before, now = getattr(saved, field.name), getattr(terms, field.name)
            if before != now:
                option = "--" + field.name.replace("_", "-")
                raise self._refusal(f"It was played with {_typed(option, before)}, not {_typed(option, now)}.")

    def _check_players(self, saved: Plan, tournament: Tournament) -> None:
        agents = {agent.name: agent for agent in tournament.plan.agents}
        for before in saved.agents:
            now = agents.get(before.name, before)
            if now != before:
                change = f"is {quote(before.source)}" if now.source != before.source else "has been edited since"
                advice = "To keep both, give this one another name by putting NAME= in front of it."
                raise self._refusal(f"Its agent {quote(before.name)} {change}. {advice}")
        groups = {(scenario.id, group) for scenario in tournament.plan.scenarios for group in scenario.groups}
        checked = set()
        for row in self.rows.values():
            for usage in row.models:
                seat = (row.scenario, row.parties, usage.seat)
                if (row.scenario, row.parties) in groups and seat not in checked and usage.seat < len(row.parties):
                    checked.add(seat)
                    if tournament.prompter(row.key, usage.seat).hash != usage.prompt_hash:
                        raise self._refusal(f"The prompt for {row.scenario} has changed since it was played.")

    def _joined(self, saved: Plan, plan: Plan) -> Plan:
        scenarios = {scenario.id: scenario for scenario in saved.scenarios}
        for scenario in plan.scenarios:
            scenarios[scenario.id] = self._joined_scenario(scenarios.get(scenario.id, scenario), scenario)
        versions = dict(saved.versions)
        for package, number in plan.versions.items():
            earlier = versions[package].split(", ") if package in versions else []
            versions[package] = ", ".join(dict.fromkeys([*earlier, number]))
        return Plan(
            commands=tuple(dict.fromkeys(saved.commands + plan.commands)),
            versions=versions,
            sets=saved.sets | plan.sets,
            terms=plan.terms,
            repeats=max(saved.repeats, plan.repeats),
            agents=tuple(dict.fromkeys(saved.agents + plan.agents)),
            pairings=tuple(dict.fromkeys(saved.pairings + plan.pairings)),
            scenarios=tuple(scenarios.values()),
        )

    def _joined_scenario(self, saved: SavedScenario, now: SavedScenario) -> SavedScenario:
        if (saved.groups, saved.issues) != (now.groups, now.issues):
            raise self._refusal(f"{now.id} has changed since it was played: in its seats, or the order of its parts.")
        return msgspec.structs.replace(now, skipped=saved.skipped | now.skipped)

    def _refusal(self, reason: str) -> RunStopped:
        return RunStopped(f"This run cannot be added to {self.path}. {reason} For a new run, use another folder.")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            problem = f"{self.path} cannot be written: {error.strerror}."
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                problem += " Make room, and give the same command again to resume."
            raise RunStopped(problem) from None


def _as_far_as_played(plan: Plan, rows: Mapping[Key, Ending]) -> Plan:
    """A plan without the agents, pairings and scenarios that have no row. The next command may leave those out."""
    met: set[frozenset[str]] = set()
    ids = set()
    for row in rows.values():
        met.add(frozenset(row.agents))
        ids.add(row.scenario)
    names = frozenset().union(*met)
    return msgspec.structs.replace(
        plan,
        repeats=1 + max(row.repeat for row in rows.values()),
        agents=tuple(agent for agent in plan.agents if agent.name in names),
        pairings=tuple(pairing for pairing in plan.pairings if frozenset(pairing) in met),
        scenarios=tuple(scenario for scenario in plan.scenarios if scenario.id in ids or scenario.skipped),
    )


def _typed(option: str, value: float | None) -> str:
    if value is None or value is False:
        return f"no {option}"
    return option if value is True else f"{option} {value:.15g}"


def _versions(tournament: Tournament) -> dict[str, str]:
    """Of Python, of what runs the negotiations, and of the installed packages that the agents come from."""
    packages = ["hani-catalog", "negmas", "numpy"]
    modules = [agent.load().__module__ for agent in tournament.agents.values() if agent.is_users_class]
    # The search takes about a second, so it is skipped for agents from the user's own files.
    installed = [module for module in modules if "-packages" in getattr(sys.modules.get(module), "__file__", "")]
    if installed:
        providers = packages_distributions()
        for module in installed:
            packages += providers.get(module.partition(".")[0], [])
    return {"python": platform.python_version()} | {package: version(package) for package in packages}
