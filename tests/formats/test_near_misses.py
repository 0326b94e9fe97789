"""Files that are not read get a message that names them."""

import pytest

import hani_catalog
from tests.formats.genius_samples import BOAT, MARKET
from tests.scenario_kit import FLAT, findings, flat, write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("base", "name"), [(FLAT, "tenant.yml"), (BOAT, "guest.xml"), (MARKET, "profileA.json")])
def test_a_party_in_a_text_file(tmp_path, base, name, encoding):
    write(tmp_path, base | {name: None, "_info.yaml": None, "x.txt": base[name].encode(encoding)})
    error, warning = hani_catalog.check(tmp_path)
    assert (error.rule, "Rename x.txt" in error.message) == ("too-few-parties", True)
    assert warning.location.path == str(tmp_path / "x.txt")
    assert f"end in .{name.partition('.')[2]}" in warning.message


def test_a_third_party_in_a_text_file_is_a_warning_and_notes_are_none(tmp_path):
    flat(tmp_path, files={"agent.txt": FLAT["tenant.yml"], "notes.txt": "type: a lease\n"})
    assert findings(tmp_path) == [("ignored-file", "agent.txt", None)]


def test_the_json_dump_of_negmas(tmp_path):
    hani_catalog.load(flat(tmp_path / "Flat")).to_negmas().dumpas(tmp_path / "Dump", type="json")
    [problem] = hani_catalog.check(tmp_path)
    assert problem.rule == "ignored-file"
    assert "NegMAS's JSON dump" in problem.message and "tenant.json" in problem.message
    with pytest.raises(hani_catalog.ScenarioError, match="JSON dump"):
        hani_catalog.load(tmp_path / "Dump")
