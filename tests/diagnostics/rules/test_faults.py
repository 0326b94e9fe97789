"""Each fault gives exactly its problems, and what is said of NegMAS is true of NegMAS."""

import negmas
import pytest

import hani_catalog
from hani_catalog.diagnostics.problems import ScenarioError, Severity
from hani_catalog.diagnostics.rules import RULES
from tests import negmas_oracle
from tests.diagnostics.rules.elsewhere import ELSEWHERE
from tests.diagnostics.rules.errors import ERRORS
from tests.diagnostics.rules.faults import DOUBTFUL, READ_AS_MEANT, REPAIRABLE, SOUND, S, T
from tests.negmas_oracle import assert_download_loads, assert_source_loads, source_loads
from tests.scenario_kit import findings, flat, run

WITHOUT_ERRORS = SOUND | REPAIRABLE | READ_AS_MEANT | DOUBTFUL
CASES = WITHOUT_ERRORS | ERRORS


@pytest.mark.parametrize("name", CASES)
def test_the_problems_are_exactly_these(tmp_path, name):
    folder = CASES[name].write(tmp_path)
    problems = hani_catalog.check(folder)
    assert findings(folder) == CASES[name].found, [str(problem) for problem in problems]
    assert not problems or CASES[name].says in problems[0].message
    assert any(problem.severity is Severity.ERROR for problem in problems) == (name in ERRORS)


@pytest.mark.parametrize("name", SOUND | DOUBTFUL)
def test_negmas_reads_it_as_we_do(tmp_path, name):
    assert_source_loads(CASES[name].write(tmp_path))


@pytest.mark.parametrize("name", sorted((REPAIRABLE | READ_AS_MEANT).keys()))
def test_negmas_really_fails_on_it_or_misreads_it(tmp_path, name):
    assert not source_loads(CASES[name].write(tmp_path))


@pytest.mark.parametrize("name", WITHOUT_ERRORS)
def test_its_download_loads_in_negmas(tmp_path, name):
    assert_download_loads(CASES[name].write(tmp_path))


@pytest.mark.parametrize("name", REPAIRABLE)
def test_after_fix_negmas_reads_what_we_read(tmp_path, name):
    folder = CASES[name].write(tmp_path)
    before = hani_catalog.load(folder)
    assert run("check", "--fix", "--strict", folder).exit_code == 0
    assert hani_catalog.load(folder) == before
    assert_source_loads(folder)
    assert run("check", "--diff", folder).stdout == ""


@pytest.mark.parametrize("name", ERRORS)
def test_an_error_leaves_no_figures(tmp_path, name):
    result = run("stats", "--format", "json", CASES[name].write(tmp_path))
    assert (result.exit_code, result.stdout.strip()) == (1, "[]")


@pytest.mark.parametrize("rule", ELSEWHERE)
def test_a_tree_or_another_format_gives_exactly_its_problem(tmp_path, rule):
    ELSEWHERE[rule](tmp_path)
    assert [found for found, _, _ in findings(tmp_path)] == [rule]


def test_every_rule_fires_somewhere():
    fired = {rule for case in CASES.values() for rule, _, _ in case.found}
    assert fired | ELSEWHERE.keys() == RULES.keys() - {"bad-result"}


def test_a_bad_result_names_a_rule_of_the_manual(tmp_path):
    results = tmp_path / "results.csv"
    results.write_text("Nothing,Known\n1,2\n")
    assert "[bad-result]" in run("score", flat(tmp_path / "Flat"), results).stderr
    assert RULES["bad-result"].manual()


@pytest.mark.parametrize(
    ("owner", "name"), [(negmas_oracle, "sample_outcomes"), (hani_catalog, "load"), (negmas.Scenario, "load")]
)
def test_a_crash_outside_negmas_is_not_taken_for_its_failure(tmp_path, monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, None)
    with pytest.raises(TypeError):
        source_loads(flat(tmp_path))


def test_problems_do_not_hide_each_other(tmp_path):
    folder = flat(
        tmp_path / "Flat",
        (S, "CategoricalIssue", "CategoricalIsue"),
        (T, "reserved_value", "reserved_valeu"),
        (T, "0.45", "0.5"),
        (T, "1000: 0.5", "1000: half"),
        (T, "1100", "'1100'"),
        (T, ", Banned: 0.0", ""),
        ("landlord.yml", "value: 0.25", "value: 7"),
        info="tag: [rent]\n",
    )
    assert findings(folder) == [
        ("unknown-type", S, 11),
        ("info-key", "_info.yaml", 10),
        ("unreachable-reserved-value", "landlord.yml", 3),
        ("unknown-key", T, 3),
        ("weights", T, 4),
        ("bad-number", T, 9),
        ("key-spelling", T, 10),
        ("missing-value", T, 13),
    ]
    with pytest.raises(ScenarioError) as raised:
        hani_catalog.load(folder)
    assert len(raised.value.problems) == 4
