"""Whatever is withheld can change, and nothing that the public sees changes with it."""

import json
import random
from dataclasses import dataclass, fields

import pytest
import yaml

from hani_catalog import load
from hani_catalog.analysis.row import FigureRow
from hani_catalog.model import Info, Publish
from hani_catalog.pipeline import publishing
from hani_catalog.render.layout import Options
from hani_catalog.site.build import build_site
from tests.scenario_kit import FLAT, findings, flat, run, write
from tests.sites import contents, everything_in, mkdocs, project, variant

SECRETS = ("weights", "scores", "reserved", "discount", "words")


def study(folder, publish, changed=()):
    """The flat, with other numbers or words for each of the `SECRETS` that is changed."""
    chance = random.Random(repr(changed))
    files = {}
    for name in ("landlord", "tenant"):
        party = yaml.safe_load(FLAT[f"{name}.yml"])
        if "weights" in changed:
            party["weights"].reverse()
        if "scores" in changed:
            party["values"][0]["mapping"] = {rent: chance.random() for rent in (900, 1000, 1100)}
        if "reserved" in changed:
            party["reserved_value"] = chance.uniform(0.7, 0.9)
        if "discount" in changed:
            party = {"type": "ExpDiscountedUFun", "name": name, "discount": 0.9, "ufun": party}
        files[f"{name}.yml"] = yaml.safe_dump(party)
    word = "other" if "words" in changed else "usual"
    info = {
        "publish": publish,
        "title": "A study",
        "hints": {"tenant": {"Advice": word}},
        "role_descriptions": {"tenant": word},
        "issue_description": {"Rent": "Paid each month", "tenant": {"Pets": word}},
        "briefing": word,
        "offer_template": word,
    }
    return flat(folder, files=files | {"_info.yaml": yaml.safe_dump(info)})


def published(tmp_path, publish, changed=()):
    tree = tmp_path / "-".join(["tree", *changed])
    flat(tree / "Open")  # The study starts as its exact duplicate.
    study(tree / "Study", publish, changed)
    site = build_site(tree, Options(edit_url="https://example.org/edit/"))
    assert not site.skipped
    return everything_in(site) + repr([site.cards, site.plots])


@pytest.mark.parametrize("changed", [*((secret,) for secret in SECRETS), SECRETS], ids="+".join)
def test_the_published_bytes_do_not_depend_on_what_is_withheld(tmp_path, changed):
    for publish in ("story", False):
        assert published(tmp_path, publish, changed) == published(tmp_path, publish)
    assert published(tmp_path, True, changed) != published(tmp_path, True)


def test_a_replacement_template_cannot_reach_what_is_withheld(tmp_path):
    templates = write(tmp_path / "templates", {"story.html": "{{ scenario }} {{ info.private }} {{ card }}"})
    sites = [
        build_site(study(tmp_path / side / "Study", "story", changed).parent, Options(templates=templates))
        for side, changed in (("a", ()), ("b", SECRETS))
    ]
    assert "landlord" in sites[0].pages[0].html
    assert everything_in(sites[0]) == everything_in(sites[1])


def test_a_new_figure_is_withheld_until_it_is_allowed():
    @dataclass(frozen=True, kw_only=True)
    class Longer(FigureRow):
        fairness: float

    row = Longer(id="A", parties=["a", "b"], n_issues=1, n_outcomes=2, estimated=["fairness"], fairness=0.123)
    assert "fairness" not in json.dumps(publishing.public_row(row, Publish.STORY).as_dict())


def test_every_kind_of_metadata_is_either_public_or_known_to_be_secret():
    assert {each.name for each in fields(Info)} - set(publishing.PUBLIC_WORDS) == {"private", "unused"}


def test_a_published_scenario_loses_its_private_words(tmp_path):
    scenario = load(flat(tmp_path, info="briefing: SECRET\nnotes: SECRET\n"))
    info = publishing.public_scenario(scenario, Publish.EVERYTHING).info
    assert (info.private, info.unused, info.hints) == ({"briefing": None}, {}, scenario.info.hints)


@pytest.fixture
def troubled(tmp_path):
    """A site whose every problem, in full, would tell a secret."""
    tree = project(tmp_path, plugin={"on_error": "skip"}) / "scenarios"
    variant(tree / "Story", 0.4321, info="    Reserved Value: 0.9876\npublish: story\n")
    variant(tree / "Unreachable", 7.654, info="publish: story\n")
    variant(tree / "ASecretTwin", 0.3, info="publish: false\n")
    variant(tree / "Open", 0.3, info="breifing notes: SECRET\n")
    variant(tree / "Briefed", 0.2, info="briefing: Hush\nThe SECRET is: a computer\n")
    flat(tree / "SecretGroup" / "Broken", ("tenant.yml", "1000: 0.5", "1000: 0,5"))
    write(tree / "SecretGroup", {"_info.yaml": "publish: false\ncolour: SECRET\n"})
    variant(tree / "SecretPilots" / "One", 0.1, info="publish: false\n")
    write(tree / "SecretPilots", {"_info.yaml": "colour: red\n"})
    flat(tree / "Uneven", ("tenant.yml", "0.45, 0.15", "0.55, 0.15"))
    return tree


TOLD = ("0.4321", "0.9876", "7.654", "unreachable-reserved-value", "duplicate-scenario", "SECRET", "Secret", "0,5")


def test_a_local_check_shows_everything(troubled):
    output = run("check", troubled).output
    assert [secret for secret in TOLD if secret not in output] == []


@pytest.mark.parametrize("log", ["annotations", "export", "build"])
def test_a_public_log_tells_no_secret(troubled, log):
    if log == "annotations":
        result = run("check", troubled, "--format", "github")
        output = result.output
        assert result.exit_code == 1
    elif log == "export":
        output = run("export", troubled, troubled.with_name("out"), "--skip-errors").output
    else:
        output = mkdocs(troubled.parent).stderr
        assert not [name for name in contents(troubled.with_name("site")) if "Secret" in name]
    assert [secret for secret in TOLD if secret in output] == []
    assert "Not shown: 1 error" in output
    if log != "export":
        assert "The weights sum to 1.1" in output
        assert "Not shown: 1 warning where `publish` is `story`" in output


def test_a_withheld_warning_still_fails_a_strict_build(tmp_path):
    variant(project(tmp_path) / "scenarios" / "Hidden", 7.654, info="publish: false\n")
    done = mkdocs(tmp_path, "--strict")
    assert done.returncode == 1
    assert "Hidden" not in done.stderr


@pytest.mark.parametrize(
    ("line", "leaks"),
    [
        ("derived_from: scenarios/Study/Big Deception", True),
        ("derived_from: ../Study/Big Deception/", True),
        ("derived_from: study\\big deception", True),
        ("derived_from: BIG-DECEPTION", True),
        ("derived_from: Adapted from Big Deception, with thanks", True),
        ("derived_from: https://example.org/tree/main/scenarios/Study/Big%20Deception", True),
        ("derived_from: Study", True),
        ("derived_from: Study/Flat", True),
        ("derived_from: A", True),
        ("source: https://example.org/scenarios/Study/Flat/tenant.yml", True),
        ("long_description: See [the original](https://example.org/Study/Big%20Deception).", True),
        ("derived_from: Homes/Flat", False),
        ("derived_from: Flat", False),
        ("derived_from: Taken from a study, by Lee", False),
        ("derived_from: Taken from our Study folder", True),
        ("derived_from: Taken from study big deception", True),
        ("derived_from: study", True),
        ("derived_from: A textbook on deception", False),
        ("source: https://example.org/study/2020", False),
        ("long_description: A study of a flat.", False),
    ],
)
def test_a_published_scenario_cannot_name_an_unpublished_one(tmp_path, line, leaks):
    for number, id in enumerate(("Study/Big Deception", "Study/Flat", "Study/A", "Homes/Flat")):
        variant(tmp_path / id, number / 10)
    write(tmp_path / "Study", {"_info.yaml": "publish: false"})
    flat(tmp_path / "Sequel", info=line)
    assert findings(tmp_path) == ([("bad-setting", "Sequel", None)] if leaks else [])
