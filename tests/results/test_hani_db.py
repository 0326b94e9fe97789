"""HANI's folder, in cases that would be slow to play. tests/commands/install/test_playing.py scores a real one."""

import shutil

import pytest

from hani_catalog import ResultsError, score
from tests.scenario_kit import flat, run, write

HEADINGS = "scenario,human_id,user,agreement,status,mechanism_id,step,time,relative_time\n"
AGREED = "Flat,landlord (You),ann,\"(1000, 8, 'Banned')\",success,one,3,1.5,0.03\n"
LOG = """\
step,time,relative_time,negotiator,offer,state
0,0.0,0.01,tenant (AI),"(900, 6, 'Allowed')",continuing
1,0.5,0.02,landlord (You),"(1000, 8, 'Banned')",agreement
"""
TENFOLD = [("landlord.yml", "[0.6, 0.3, 0.1]", "[6, 3, 1]"), ("landlord.yml", "value: 0.25", "value: 2.5")]


@pytest.fixture
def db(tmp_path):
    """The person played the first party, so `install` both normalised the scenario and turned it round."""
    source = flat(tmp_path / "tree/Flat", *TENFOLD)
    assert run("install", source, "--as", "Trade", "--human", "landlord", "--to", tmp_path / "hani").exit_code == 0
    shutil.copytree(tmp_path / "hani/Trade/0000Trade", tmp_path / "db/ann/scenarios/one")
    write(tmp_path / "db/ann/logs", {"one.csv": LOG})
    write(tmp_path / "db/ann", {"results.csv": HEADINGS + AGREED})
    return write(tmp_path / "db", {"results.csv": HEADINGS + AGREED})


@pytest.mark.parametrize("part", ["", "results.csv", "ann", "ann/logs", "ann/logs/one.csv"])
def test_an_installed_copy_is_scored_on_its_original_s_scale(db, tmp_path, part):
    flat(tmp_path / "tree/Loft", ("landlord.yml", "1000: 0.7", "1000: 0.2"))
    (found,) = score(tmp_path / "tree", db / part)
    assert (found.scenario, found.utilities) == ("Flat", pytest.approx([6.7, 0.3]))
    assert [offer.party for offer in found.result.offers] == [1, 0]


def test_labels_say_who_played_which_role(db, tmp_path):
    (found,) = score(tmp_path / "tree", db)
    assert (found.labels["landlord"], found.labels["tenant"], found.labels["human_role"]) == (
        "ann",
        "agent",
        "landlord",
    )


def test_a_twin_with_another_reserved_value_is_told_apart(db, tmp_path):
    flat(tmp_path / "tree/Desperate", ("tenant.yml", "value: 0.35", "value: 0.1"))
    assert [each.scenario for each in score(tmp_path / "tree", db)] == ["Flat"]


def test_without_its_copy_a_result_goes_by_name_and_says_so(db, tmp_path):
    shutil.rmtree(db / "ann/scenarios")
    with pytest.warns(UserWarning, match="by name alone"):
        assert score(tmp_path / "tree", db)[0].utilities == pytest.approx([6.7, 0.3])


def test_a_result_of_another_scenario_is_not_dropped(db, tmp_path):
    write(db, {"results.csv": HEADINGS + AGREED + "Island,bob (You),ann,,broken,../one,3,1.5,0.03\n"})
    with pytest.raises(ResultsError, match=r"A3.*'Island'"):
        score(tmp_path / "tree", db)


def test_a_number_between_a_range_s_steps_is_scored_by_the_formula(tmp_path):
    source = flat(tmp_path / "Flat", ("Flat.yml", "[6, 10]", "[6, 10, 2]"))
    shutil.copytree(source, tmp_path / "db/scenarios/one")
    db = write(tmp_path / "db", {"results.csv": HEADINGS + AGREED.replace(" 8,", " 7,")})
    assert score(source, db)[0].utilities[0] == pytest.approx(0.595)


@pytest.fixture
def hani2(tmp_path):
    """Two people met, and then one of them played an agent that crashed. There is no table of everyone's results."""
    headings = HEADINGS.replace("\n", ",agent_type,opponent_user,n_steps,study\n")
    match = AGREED.replace("\n", ",human,bo,20\n")
    crash = "Flat,tenant (You),bo,,agent_failed,two,3,1.5,0.03,Boulware,,20,pilot\n"
    other_side = match.replace("landlord (You),ann", "tenant (You),bo").replace(",bo,20", ",ann,20")
    write(tmp_path / "db/ann", {"results.csv": headings + match})
    write(tmp_path / "db/bo", {"results.csv": headings + other_side + crash})
    for copy in ("ann/scenarios/one", "bo/scenarios/one", "bo/scenarios/two"):
        flat(tmp_path / "db" / copy)
    write(tmp_path / "db/ann/logs", {"one.csv": LOG.replace("(AI)", "(You)")})
    return tmp_path / "db"


def test_hani2_s_match_between_two_people_counts_once(hani2, tmp_path):
    source = flat(tmp_path / "Flat")
    match, crash = score(source, hani2)
    assert (match.players, [offer.party for offer in match.result.offers]) == (["ann", "bo"], [1, 0])
    assert (crash.players, crash.result.failure.party, crash.result.moment.step) == (["Boulware", "bo"], 0, 20)
    assert (match.labels.get("study"), crash.labels["study"]) == (None, "pilot")
    assert score(source, hani2 / "ann")[0].players == ["ann", "bo"]
    assert run("score", source, hani2 / "ann", hani2 / "bo", "--format", "json").stdout.count('"agreed"') == 2


def test_the_history_of_negmas_s_negotiate_is_named(tmp_path):
    history = LOG.replace("tenant (AI)", "Boulware-1a").replace("landlord (You)", "Conceder-2b")
    saved = write(tmp_path / "saved", {"history.csv": history, "session.json": "{}"})
    for path in (saved, saved / "history.csv"):
        with pytest.raises(ResultsError, match="negotiate --save-path"):
            score(flat(tmp_path / "Flat"), path)
