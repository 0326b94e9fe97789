"""Every example in the guide does what its page says."""

import doctest

import pytest
import yaml

import hani_catalog
from hani_catalog.docgen.manual.examples import examples, folder_around
from hani_catalog.docgen.manual.tables import TABLES
from hani_catalog.formats.negmas_yaml import types
from tests.negmas_oracle import assert_negmas_agrees
from tests.scenario_kit import ROOT, write

PAGES = {path.name: path.read_text(encoding="utf-8") for path in sorted((ROOT / "docs/guide").glob("*.md"))}
del PAGES["teaching.md"]  # It has a scenario of its own, which test_teaching.py follows.
EXAMPLES = {
    f"{name}:{len(page[: example.start].splitlines()) + 1}": example
    for name, page in PAGES.items()
    for example in examples(page)
    if example.language in ("yaml", "diff")
}
GOOD = [place for place, example in EXAMPLES.items() if example.directive != "raises"]
BAD = [place for place in EXAMPLES if place not in GOOD]
*_, LAST_STEP = examples(PAGES["walkthrough.md"])
LESSONS = LAST_STEP.earlier


@pytest.fixture
def lessons(tmp_path):
    return write(tmp_path / "scenarios/Everyday/Lessons", LESSONS)


def test_no_example_escapes_these_tests():
    assert len(EXAMPLES) == sum(page.count("```yaml") + page.count("```diff") for page in PAGES.values())


@pytest.mark.parametrize("place", GOOD)
def test_a_good_example_is_clean_and_loads_in_negmas(place, lessons, tmp_path):
    example, tree = EXAMPLES[place], lessons.parents[1]
    if example.directive == "plot" or not example.title:
        folder = tree = write(tmp_path / "alone", example.files() if example.directive else folder_around(example.code))
    else:
        folder = lessons
        home = {"": lessons, "Everyday": lessons.parent, "scenarios": tree}[example.title.rpartition("/")[0]]
        write(home, {example.title.rpartition("/")[2]: example.code})
    assert [str(problem) for problem in hani_catalog.check(tree) if problem.rule != "no-conflict"] == []
    assert_negmas_agrees(folder)


@pytest.mark.parametrize("place", BAD)
def test_a_bad_example_raises_its_rule_alone(place, lessons):
    write(lessons, EXAMPLES[place].files())
    assert [problem.rule for problem in hani_catalog.check(lessons)] == [EXAMPLES[place].argument]


def test_every_value_function_has_a_plot():
    plotted = [yaml.safe_load(example.code)["type"] for example in EXAMPLES.values() if example.directive == "plot"]
    assert sorted(plotted) == sorted(types.FUNCTIONS.types)


@pytest.mark.parametrize("name", TABLES)
def test_every_table_is_on_one_page(name):
    assert "".join(PAGES.values()).count(f"<!-- manual: table {name} -->") == 1


def test_the_walk_through_quotes_the_right_numbers(lessons):
    scenario = hani_catalog.load(lessons)
    assert scenario.utilities({"Fee": 35, "Lessons": 8, "Place": "Studio"})["Pupil"] == pytest.approx(0.57)
    assert hani_catalog.analyse(scenario).nash.outcome == {"Fee": 40, "Lessons": 12, "Place": "Home"}


def test_the_python_page_runs_and_documents_every_export(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    session = "\n".join(example.code for example in examples(page) if example.language == "pycon")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "python.md", None, 0))
    assert (result.failed, result.attempted) == (0, page.count(">>> "))
    documented = [line.removeprefix("::: hani_catalog.") for line in page.splitlines() if line.startswith(":::")]
    assert sorted(documented) == sorted(hani_catalog.__all__)
