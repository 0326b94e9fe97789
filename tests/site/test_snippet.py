"""The script that a page offers, run as it stands beside the unpacked download."""

import re
from dataclasses import replace

import pytest

from benchmarks.synthetic import additive, save
from hani_catalog.model import Info
from hani_catalog.render.layout import Options
from hani_catalog.site.build import build_site
from tests.scenario_kit import flat, write
from tests.sites import page_of, unzipped


@pytest.fixture
def printed(tmp_path, monkeypatch, capsys):
    def run_snippet(name):
        site = build_site(tmp_path / "tree", Options())
        (tmp_path / name).mkdir()
        write(tmp_path, unzipped(site.files[f"scenarios/{name}/{name}.zip"]))
        snippet = page_of(site, name).xpath("string(//pre/code[contains(., 'negmas')])")
        monkeypatch.chdir(tmp_path)
        capsys.readouterr()
        exec(snippet, {"__name__": "snippet"})
        return capsys.readouterr().out

    return run_snippet


def test_an_agreement_is_told_in_a_sentence(tmp_path, printed):
    flat(tmp_path / "tree" / "Ann's flat")
    sentence = r"After \d+ steps, they agreed on Rent = \d+, Months = \d+, Pets = \w+\.\n"
    assert re.fullmatch(sentence, printed("Ann's flat"))


def test_in_a_pool_only_those_who_meet_negotiate(tmp_path, printed):
    made = additive([3, 4], parties=3)
    stubborn = replace(made.parties[2], reserved=2.0)
    save(replace(made, parties=(*made.parties[:2], stubborn), info=Info(seats=2)), tmp_path / "tree" / "Pool")
    assert printed("Pool").startswith("After")


def test_no_agreement_is_told_too(tmp_path, printed):
    flat(tmp_path / "tree" / "Flat", ("tenant.yml", "0.35", "0.9"), ("landlord.yml", "value: 0.25", "value: 0.9"))
    assert printed("Flat") == "There was no agreement after 100 steps.\n"


@pytest.mark.parametrize(("reserved", "opening"), [(None, "After"), (0.1, "After"), (0.99, "There was no agreement")])
def test_a_space_too_large_to_list_is_sampled(tmp_path, printed, reserved, opening):
    huge = additive([10] * 20)
    parties = tuple(replace(party, reserved=reserved) for party in huge.parties)
    save(replace(huge, parties=parties), tmp_path / "tree" / "Huge")
    assert printed("Huge").startswith(opening)
