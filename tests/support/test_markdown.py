"""A story may not grow without bound when it is rendered."""

import pytest
import yaml

from hani_catalog.support.markdown import grows_by_more_than, parser
from tests.scenario_kit import findings, flat

ADDRESS = "https://example.org/" + "x" * 4_000
WIDE_TABLE = "|a" * 200 + "|\n" + "|-" * 200 + "|\n" + "x\n" * 200
GROWING = {
    "links": f"[a]: {ADDRESS}\n\n" + "[a] " * 100,
    "full references": f"[a]: {ADDRESS}\n\n" + "[b][A] " * 100,
    "titles": f"[a]: b '{ADDRESS}'\n\n" + "[a] " * 100,
    "escapes": "[a]: https://example.org/" + "😀" * 200 + "\n\n" + "[a] " * 100,
    "short rows": WIDE_TABLE,
    "quoted rows": "".join(f"> {line}\n" for line in WIDE_TABLE.splitlines()),
    "links in a table": f"[a]: {ADDRESS}\n\n|a|\n|-|\n" + "|[a]|\n" * 100,
    "links between backticks in other cells": f"[a]: {ADDRESS}\n\n|a|b|c|\n|-|-|-|\n" + "|`|[a]|`|\n" * 100,
    "a definition after a table": f"|a|\n|-|\n\n[a]: {ADDRESS}\n\n" + "[a] " * 100,
}


@pytest.mark.parametrize("story", GROWING.values(), ids=GROWING)
def test_growth_is_foreseen(story):
    assert len(parser().render(story)) > 200_000
    assert grows_by_more_than(story, 200_000)


def test_a_long_story_with_ordinary_links_and_tables_passes(tmp_path):
    table = "| a | b | c |\n|---|---|---|\n" + "| 1 | 2 | 3 |\n" * 300
    story = "[paper]: https://example.org/paper\n\n" + "See the [paper]. " * 1_000 + "\n\n" + table
    assert findings(flat(tmp_path, info=yaml.safe_dump({"long_description": story}))) == []


@pytest.mark.parametrize("story", [GROWING["links"], WIDE_TABLE], ids=["links", "table"])
def test_check_refuses_a_story_that_would_grow(tmp_path, story):
    for number, info in enumerate([{"long_description": story}, {"role_descriptions": {"tenant": story}}]):
        folder = flat(tmp_path / str(number), info=yaml.safe_dump(info))
        assert [rule for rule, _, _ in findings(folder)] == ["limit"]
