"""The index's script names figures as the one table of labels does."""

import re

from hani_catalog.analysis.row import LABELS
from tests.scenario_kit import ROOT


def test_differ_most_offers_figures_under_their_labels():
    script = (ROOT / "hani_catalog/assets/varied.js").read_text(encoding="utf-8")
    [table] = re.findall(r"export const FIGURES = \{(.*?)\};", script, re.DOTALL)
    names = re.findall(r'"(.+)"', table)
    assert names
    assert set(names) <= {label.name for label in LABELS.values()}
