"""The teacher's guide, followed to the letter."""

import re
import shlex

from tests.scenario_kit import ROOT, run

BLOCK = re.compile(r'```(\w+)(?: title="(.*)")?\n((?s:.*?))```')


def test_the_guide_leads_from_a_table_to_sheets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, title, text in BLOCK.findall((ROOT / "docs" / "guide" / "teaching.md").read_text(encoding="utf-8")):
        if language == "sh":
            result = run(*shlex.split(text)[1:])
            assert result.exit_code == 0 and "warning" not in result.output, result.output
        else:
            (tmp_path / title).write_text(text, encoding="utf-8")
    handouts = tmp_path / "handouts" / "Allotment"
    assert {path.name for path in handouts.iterdir()} == {"role-1.html", "role-2.html", "key.html"}
    gardener = (handouts / "role-1.html").read_text(encoding="utf-8")
    assert "You come by bus" in gardener and "short of hands" not in gardener
