"""Loading many scenarios, and making, pairing and saving them from Python."""

import numpy as np
import pytest

import hani_catalog
from hani_catalog.formats.hani import obstacle
from hani_catalog.formats.registry import WRITABLE
from tests.scenario_kit import FLAT, flat

ISSUES = {"Salary": [50000, 58000], "Office": ["Oslo", "no", "007"]}
FIRM = {"Salary": [0.6, 0], "Office": [0.4, 0.1, 0]}
HIRE = {"Salary": {58000: 0.3, 50000: 0}, "Office": [0, 0.7, 0.2]}


def job(**changes):
    arguments = {
        "issues": ISSUES,
        "parties": {"Hire": HIRE, "Firm": FIRM},
        "reserved": {"Hire": 0.2, "Firm": 0.3},
        "info": {"title": "A job", "issue_format": {"Salary": "€{:,}"}},
    }
    return hani_catalog.build("Job", **arguments | changes)


def test_a_scenario_from_lists_sums_its_scores():
    scenario = job()
    assert [party.name for party in scenario.parties] == ["Hire", "Firm"]
    assert scenario.utilities(("€58,000", "007")) == pytest.approx({"Hire": 0.5, "Firm": 0})
    assert scenario.title == "A job"
    assert [party.reserved for party in scenario.parties] == [0.2, 0.3]


def test_numpy_and_ranges_serve_as_lists():
    scores = np.linspace(0, 1, 3)
    parties = {"A": {"N": scores, "M": scores * 0}, "B": {"N": scores[::-1], "M": [0, 0, 0]}}
    scenario = hani_catalog.build("Split", {"N": np.arange(3), "M": range(3)}, parties)
    assert scenario.utilities(np.array([1, 2])) == {"A": 0.5, "B": 0.5}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"parties": {"Firm": FIRM}, "reserved": None}, "two parties"),
        ({"reserved": {"Frim": 0.1}}, "Did you mean 'Firm'"),
        ({"reserved": {"Firm": float("nan")}}, "finite number"),
        ({"issues": ISSUES | {"Office": ["a", "a", "b"]}}, "'a' twice"),
        ({"issues": ISSUES | {"Office": "abc"}}, "as a list"),
        ({"issues": ISSUES | {"Office": ["a", None, "b"]}}, "texts or numbers"),
        ({"issues": ISSUES | {"Salary": [50000, 59000]}}, "differ in 58000"),
        ({"parties": {"Hire": HIRE, "Firm": {"Salary": [1, 0]}}}, "no scores of 'Firm' for issue 'Office'"),
        ({"parties": {"Hire": HIRE, "Firm": FIRM | {"Salary": [1]}}}, "number 1, and its values 2"),
        ({"parties": {"Hire": HIRE, "Firm": FIRM | {"Salary": [1, "0"]}}}, "finite number"),
        ({"parties": {"Hire": HIRE, "Firm": FIRM | {"Salary": [1e300, 0]}}}, r"Firm\.yml: error"),
        ({"info": {"publish": "perhaps"}}, r"_info\.yaml: error"),
    ],
)
def test_lists_are_checked(changes, message):
    with pytest.raises(ValueError, match=message):
        job(**changes)


def test_a_scenario_gets_the_problems_that_its_files_would(tmp_path):
    scenario = job(reserved={"Hire": 0.99, "Firm": 0.99})
    saved = hani_catalog.save(scenario, tmp_path / "Job")
    found = [(problem.rule, problem.message) for problem in hani_catalog.check(scenario)]
    assert found
    assert found == [(problem.rule, problem.message) for problem in hani_catalog.check(saved)]


@pytest.mark.parametrize("to", WRITABLE)
def test_saving_keeps_utilities_in_every_format(tmp_path, to):
    scenario = job(reserved={"Hire": 0.2, "Firm": 0.4})
    saved = hani_catalog.load(hani_catalog.save(scenario, tmp_path / "deep/Job", to=to))
    for outcome in [(50000, "Oslo"), (58000, "no"), (58000, "007")]:
        assert saved.utilities(outcome) == pytest.approx(scenario.utilities(outcome))


def test_saving_overwrites_nothing_and_changes_no_meaning_unasked(tmp_path):
    with pytest.raises(FileExistsError):
        hani_catalog.save(job(), flat(tmp_path / "Flat"))
    in_points = job(parties={"Hire": HIRE, "Firm": FIRM | {"Salary": [600, 0]}})
    with pytest.raises(ValueError, match=r"allow=\['scale'\]"):
        hani_catalog.save(in_points, tmp_path / "Job", to="geniusweb")
    assert [path.name for path in tmp_path.iterdir()] == ["Flat"]


def test_saving_keeps_an_inherited_secret(tmp_path):
    flat(tmp_path / "Study/Flat")
    (tmp_path / "Study/_info.yaml").write_text("publish: false")
    hani_catalog.save(hani_catalog.load(tmp_path / "Study/Flat"), tmp_path / "Copy")
    assert "publish: false" in (tmp_path / "Copy/_info.yaml").read_text()


def test_a_pair_from_a_pool_is_playable(tmp_path):
    agent = FLAT["landlord.yml"].replace("landlord", "agent").replace("0.6, 0.3", "0.3, 0.6")
    info = "human_role: landlord\nquorum: 2\nveto: [landlord]\nrole_descriptions: {landlord: Mine, agent: Theirs}"
    pool = hani_catalog.load(flat(tmp_path / "Flat", info=info, files={"agent.yml": agent}))
    pair = pool.pair("Tenant", 0)
    saved = hani_catalog.load(hani_catalog.save(pair, tmp_path / "Pair"))
    assert obstacle(pool)
    assert obstacle(saved) is None
    assert [party.name for party in saved.parties] == ["tenant", "agent"]
    assert saved.info.role_descriptions == {"agent": "Theirs"}
    assert hani_catalog.check(tmp_path / "Pair") == []
    assert hani_catalog.content_hash(pair) == hani_catalog.content_hash(tmp_path / "Pair")
    assert hani_catalog.content_hash(pair) != hani_catalog.content_hash(pool)


@pytest.mark.parametrize(("second", "message"), [("Frim", "Did you mean"), (2, "0 to 1"), ("hire", "two parties")])
def test_a_pair_needs_two_of_the_parties(second, message):
    with pytest.raises(ValueError, match=message):
        job().pair("Hire", second)


def test_utilities_take_the_tuples_of_negmas(tmp_path):
    scenario = hani_catalog.load(flat(tmp_path))
    theirs = scenario.to_negmas()
    for outcome in theirs.outcome_space.enumerate():
        assert list(scenario.utilities(outcome).values()) == pytest.approx([ufun(outcome) for ufun in theirs.ufuns])
    with pytest.raises(ValueError, match="each issue: Rent, Months and Pets"):
        scenario.utilities((900, 6))
    with pytest.raises(ValueError, match="no deal"):
        scenario.utilities(None)


def test_a_path_serves_for_a_scenario(tmp_path):
    analysis = hani_catalog.analyse(str(flat(tmp_path)))
    assert analysis.n_outcomes == 30
    assert hani_catalog.content_hash(tmp_path) == analysis.as_row()["content_hash"]


def test_loading_a_tree(tmp_path):
    with pytest.raises(hani_catalog.ScenarioError, match="no scenario here"):
        hani_catalog.load_all(tmp_path)
    flat(tmp_path / "Homes/Flat")
    flat(tmp_path / "Other")
    assert [scenario.id for scenario in hani_catalog.load_all(tmp_path)] == ["Homes/Flat", "Other"]
    flat(tmp_path / "Other", ("tenant.yml", "1000: 0.5", "1000: x"))
    with pytest.raises(hani_catalog.ScenarioError, match="bad-number"):
        hani_catalog.load_all(tmp_path)
    assert [scenario.id for scenario in hani_catalog.load_all(tmp_path, skip_errors=True)] == ["Homes/Flat"]


def test_loading_a_bare_table(tmp_path):
    (tmp_path / "Stall.csv").write_text('Issue,Option,Trader,Market\nRent,"€1,200",0,-36\n,"€1,400",-12,-24\n', "utf-8")
    assert hani_catalog.load(tmp_path / "Stall.csv").utilities(["€1,400"]) == {"Trader": -12, "Market": -24}


def test_every_export_can_be_imported():
    assert all(callable(getattr(hani_catalog, name)) for name in hani_catalog.__all__)
    assert not hasattr(hani_catalog, "nothing")


def test_checking_a_bare_table_names_the_cell(tmp_path):
    table = tmp_path / "Stall.csv"
    table.write_text("Issue,Option,Trader,Market\nRent,Low,0,-36\n,High,x,-24\n")
    assert [str(problem.location) for problem in hani_catalog.check(table)] == [f"{table}:C3"]
