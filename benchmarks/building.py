"""Building the site that `init` writes, beside stock Material, and using it in a browser."""

import gzip
import os
import shutil
import statistics
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from pathlib import Path
from unittest.mock import patch

from benchmarks.browsing import CHROMIUM, chromium, serving
from benchmarks.synthetic import save, varied
from benchmarks.timing import Row, medians, peak_memory, process, seconds
from hani_catalog import Scenario
from hani_catalog.commands.init import initialise

_FILTER = """async (text) => {
  const box = document.querySelector("[name=text]");
  const started = performance.now();
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - started;
}"""


class Project:
    """A site as `init` writes it, without the example."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.tree, self.site = folder, folder / "scenarios", folder / "site"
        initialise(folder)
        shutil.rmtree(self.tree / "Examples")
        self.command = ("mkdocs", "build", "--config-file", folder / "mkdocs.yml")

    def clear(self) -> None:
        for name in (".cache", "site", "temporary"):
            shutil.rmtree(self.folder / name, ignore_errors=True)

    def build(self) -> float:
        """Compiled templates are kept in the temporary folder, so a project has its own, which `clear` empties."""
        temporary = self.folder / "temporary"
        temporary.mkdir(exist_ok=True)
        with patch.dict(os.environ, TMPDIR=str(temporary)):
            return process(*self.command)

    def cold(self) -> float:
        self.clear()
        return self.build()

    def fill(self, scenarios: Sequence[Scenario], start: int, stop: int) -> None:
        """Add distinct variations on the scenarios."""
        for number, scenario in islice(enumerate(cycle(scenarios)), start, stop):
            save(varied(scenario, number), self.tree / f"{number // len(scenarios)}-{scenario.id}")


def _bare_tables(scenario: Scenario) -> str:
    lines = [f"# {scenario.name}", "", "## Issues", "", "| Issue | Values |", "|---|---|"]
    lines += [f"| {issue.name} | {', '.join(map(str, issue.values))} |" for issue in scenario.issues]
    for party, parts in zip(scenario.parties, scenario.parts, strict=True):
        lines += ["", f"## {party.name}", "", "| Issue | Weight | Scores |", "|---|---|---|"]
        for issue, weight, scores in zip(scenario.issues, parts.weights, parts.scores, strict=True) if parts else ():
            lines.append(f"| {issue.name} | {weight:.3f} | {', '.join(f'{score:.2f}' for score in scores)} |")
    return "\n".join(lines)


def _stock_project(folder: Path, scenarios: Sequence[Scenario]) -> Project:
    """The same theme, overrides, navigation and search, with a Markdown page for each scenario and no plugin."""
    project = Project(folder)
    settings = (folder / "mkdocs.yml").read_text()
    without_plugin = settings[: settings.index("  - hani-catalog:")].replace(
        "  - Workbench: workbench/index.html\n", ""
    )
    (folder / "mkdocs.yml").write_text(f"{without_plugin}not_in_nav: /scenarios/\n")
    pages = {"": "# Scenarios", "about-the-figures": "# About the figures"}
    pages |= {scenario.id: _bare_tables(scenario) for scenario in scenarios}
    for id, markdown in pages.items():
        page = folder / "docs" / "scenarios" / id / "index.md"
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(markdown)
    return project


def build(tree: Path, scenarios: Sequence[Scenario], scratch: Path) -> Iterator[Row]:
    ours, stock = Project(scratch / "ours"), _stock_project(scratch / "stock", scenarios)
    for scenario in scenarios:
        shutil.copytree(tree / scenario.id, ours.tree / scenario.id, copy_function=shutil.copyfile)
    edited, edits = min((ours.tree / scenarios[len(scenarios) // 2].id).glob("*.yml")), count()

    def rebuild() -> float:
        edited.write_text(f"{edited.read_text()}# {next(edits)}\n")
        return ours.build()

    cold, warm, bare = medians(ours.cold, rebuild, stock.cold)
    for work, time in ((f"Cold build of {len(scenarios)} scenarios", cold), ("Rebuild after editing one", warm)):
        yield Row(work, seconds(time), f"Stock Material, bare tables, {seconds(bare)}", f"{time / bare:.2f}× the time")
    pages = [len(gzip.compress((ours.site / "scenarios" / each.id / "index.html").read_bytes())) for each in scenarios]
    yield Row(
        "Median scenario page, gzipped",
        f"{statistics.median(pages) / 1000:.0f} kB",
        "",
        f"largest {max(pages) / 1000:.0f} kB",
    )
    yield Row("Search index", f"{(ours.site / 'search/search_index.json').stat().st_size / 1000:.0f} kB")


def scale(scenarios: Sequence[Scenario], scratch: Path) -> Iterator[Row]:
    size = len(scenarios)
    small, large = Project(scratch / "small"), Project(scratch / "large")
    small.fill(scenarios, 0, size)
    large.fill(scenarios, 0, 10 * size)
    one, ten = medians(small.cold, large.cold, runs=3)
    large.clear()
    result = f"{ten / one:.1f}× the time, {peak_memory(*large.command) / 1e6:.0f} MB"
    yield Row(f"Cold build of {10 * size:,} scenarios", seconds(ten), f"Our own for {size}, {seconds(one)}", result)
    if CHROMIUM:
        large.fill(scenarios, 10 * size, total := max(3_000, 10 * size))
        large.build()
        with serving(large.site) as address, chromium() as browser:
            page = browser.new_page()
            page.goto(f"{address}scenarios/", wait_until="networkidle")
            times = [page.evaluate(_FILTER, text) / 1000 for text in ("a", "ar", "zzz", "", "3-", "e", "", "1") * 3]
        slowest = f"slowest {seconds(max(times))}"
        yield Row(
            f"A filter over {total:,} scenarios, to the next paint", seconds(statistics.median(times)), "", slowest
        )
