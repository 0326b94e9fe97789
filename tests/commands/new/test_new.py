import json
import re

import jsonschema
import pytest
import yaml

import hani_catalog
from hani_catalog.analysis.identity import identify
from hani_catalog.formats.hani import obstacle
from hani_catalog.formats.registry import WRITABLE
from hani_catalog.model import Publish
from tests.commands.diff.repository import snapshot
from tests.scenario_kit import findings, flat, run, write


@pytest.fixture
def tree(tmp_path):
    return tmp_path / "scenarios"


def new(*arguments):
    result = run("new", *arguments)
    assert result.exit_code == 0, result.output
    return arguments[0]


def schema_of(path):
    return re.findall(r"^# yaml-language-server: \$schema=(\S+)", path.read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize("name", ["Lathe", "buyer", "Seller.v2", "No", "2027", "Café $name #1, 'new'"])
def test_the_example_is_sound_under_any_name(tree, name):
    folder = new(tree / "Retail" / name)
    assert findings(tree) == []
    scenario = hani_catalog.load(folder)
    assert (scenario.title, scenario.space_name, obstacle(scenario)) == (name, name, None)


def test_negmas_reads_the_example_as_we_do(tree):
    from negmas.inout import Scenario

    folder = new(tree / "Retail/Lathe")
    ours, theirs = hani_catalog.load(folder), Scenario.load(folder)
    assert theirs.outcome_space.cardinality == 40
    for outcome in theirs.outcome_space.enumerate():
        expected = ours.utilities(dict(zip(("Price", "Warranty", "Delivery"), outcome, strict=True)))
        assert {ufun.name: ufun(outcome) for ufun in theirs.ufuns} == pytest.approx(expected)


def test_two_drafts_are_not_duplicates(tree):
    new(tree / "Retail/Lathe")
    new(tree / "Retail/Drill")
    assert findings(tree) == []


@pytest.mark.parametrize("place", ["scenarios/Retail/Lathe", "elsewhere/Lathe"])
@pytest.mark.parametrize("copied", [False, True])
def test_each_file_points_to_a_schema_that_accepts_it(tmp_path, place, copied):
    source = ["--from", new(tmp_path / "other/deep/Source")] if copied else []
    folder = new(tmp_path / place, *source)
    paths = list(folder.iterdir())
    assert len(paths) == 4
    for path in paths:
        [address] = schema_of(path)
        jsonschema.validate(yaml.safe_load(path.read_bytes()), json.loads((folder / address).read_bytes()))


@pytest.mark.parametrize(
    ("config", "address"),
    [
        ("site_url: https://example.org/lab/\nplugins: [hani-catalog]", "https://example.org/lab/schemas"),
        ("site_url: https://example.org/lab/\nplugins: [search]", "../../.hani-schemas"),
        ("site_url: !ENV SITE_URL\nplugins: [hani-catalog]", "../../.hani-schemas"),
        ("site_url: [", "../../.hani-schemas"),
    ],
)
def test_a_site_with_a_fixed_address_serves_the_schemas(tree, config, address):
    write(tree.parent, {"mkdocs.yml": config})
    assert schema_of(new(tree / "Retail/Lathe") / "_info.yaml") == [f"{address}/info.json"]


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("Homes/Flat", "already exists"),
        ("Homes/Flat/Flat.yml", "already exists"),
        ("Homes/Flat/Flat.yml/Loft", "Not a directory"),
        ("Homes/_Loft", "Try 'Loft'"),
        ("Homes/What?", "Try 'What-'"),
        ("homes/Loft", "one folder on Windows"),
    ],
)
def test_a_refusal_writes_nothing(tree, place, cause):
    flat(tree / "Homes/Flat")
    before = snapshot(tree)
    result = run("new", tree / place)
    assert (result.exit_code, snapshot(tree)) == (1, before)
    assert cause in result.stderr


def test_a_copy_keeps_comments_meaning_and_private_keys(tree):
    commented = [("Flat.yml", "issues:", "# Mine\nissues:"), ("tenant.yml", "weights:", "# Mine\nweights:")]
    source = flat(tree / "Homes/Flat", *commented, info="briefing: Hush\nlicense: CC0-1.0\n")
    folder = new(tree / "Homes/Loft", "--from", source)
    copy = hani_catalog.load(folder)
    assert identify(copy) == identify(hani_catalog.load(source))
    assert all("# Mine" in (folder / name).read_text() for name in ("Loft.yml", "tenant.yml"))
    assert (copy.title, copy.space_name, copy.info.derived_from) == ("Loft", "Loft", "Homes/Flat")
    assert (copy.info.private, copy.info.license) == ({"briefing": "Hush"}, "CC0-1.0")
    assert findings(tree) == [("duplicate-scenario", "Loft", None)]


@pytest.mark.parametrize(("word", "publish"), [("story", Publish.STORY), ("false", Publish.NOTHING)])
def test_a_copy_keeps_inherited_settings(tree, word, publish):
    write(tree / "Study", {"_info.yaml": f"publish: {word}\nrules: {{weights: off}}\n"})
    source = flat(tree / "Study/Flat", ("landlord.yml", "0.6, 0.3", "0.5, 0.3"))
    folder = new(tree / "Homes/Loft", "--from", source)
    assert hani_catalog.load(folder).info.publish is publish
    assert findings(folder) == []


def test_a_source_that_negmas_would_misread_is_copied_as_meant(tree):
    line = ("tenant.yml", "AffineFun, slope: -0.25, bias: 2.5", "LinearFun, min_value: 1, max_value: 0")
    source = flat(tree / "Homes/Flat", line)
    assert findings(source) != []
    assert findings(new(tree / "Homes/Loft", "--from", source)) == []


def test_another_format_becomes_yaml(tree, tmp_path):
    source = write(tree / "Homes/Flat", WRITABLE["genius"].write(hani_catalog.load(flat(tmp_path / "Flat"))))
    folder = new(tree / "Homes/Loft", "--from", source)
    assert {path.suffix for path in folder.iterdir()} == {".yml", ".yaml"}
    assert identify(hani_catalog.load(folder)) == identify(hani_catalog.load(source))


def test_a_broken_source_is_reported(tree):
    source = flat(tree / "Homes/Flat", ("tenant.yml", "      1000: 0.5\n", ""))
    result = run("new", tree / "Homes/Loft", "--from", source)
    assert (result.exit_code, (tree / "Homes/Loft").exists()) == (1, False)
    assert "missing-value" in result.stderr
