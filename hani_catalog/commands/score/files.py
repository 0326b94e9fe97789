"""The files that `--plot` writes."""

from collections.abc import Sequence
from pathlib import Path

from hani_catalog.formats.common.file_names import safe_stem
from hani_catalog.render.charts.results import results_chart
from hani_catalog.results.scoring import Score, by_scenario


def plot_files(scores: Sequence[Score], file: Path) -> dict[Path, str]:
    """The plot under the name given or, if there are several scenarios, one for each under a name like it."""
    groups = by_scenario(scores)
    if len(groups) == 1:
        return {file: results_chart(groups[0])}

    plots = {}
    taken: set[str] = set()
    for number, group in enumerate(groups, start=1):
        name = safe_stem(group[0].scenario.replace("/", "-"))
        while name.casefold() in taken:
            name = f"{name}-{number}"
        taken.add(name.casefold())
        plots[file.with_stem(f"{file.stem}-{name}")] = results_chart(group)
    return plots
