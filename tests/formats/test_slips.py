"""Slips that would otherwise publish a secret, lose a file or change the figures without a word."""

import zipfile

import pytest
import yaml

from hani_catalog import load
from hani_catalog.formats.registry import WRITABLE
from hani_catalog.render.layout import Options
from hani_catalog.site.build import build_site
from tests.scenario_kit import FLAT, findings, flat, run, write
from tests.sites import everything_in


def rules(folder):
    return [rule for rule, _, _ in findings(folder)]


@pytest.mark.parametrize(
    "info",
    [
        "    briefing: SECRET\n",
        "long_description: |\n  A flat.\n\n  briefing: SECRET\n",
        "long_description: >\n  A flat.\n  evaluation: SECRET\n",
        "story:\n  briefing: {tenant: SECRET}\n",
    ],
)
def test_an_indented_private_key_is_an_error(tmp_path, info):
    assert rules(flat(tmp_path / "Flat", info=info)) == ["bad-setting"]
    assert "SECRET" not in everything_in(build_site(tmp_path, Options()))


def test_an_issue_may_be_called_evaluation(tmp_path):
    assert rules(flat(tmp_path, ("Flat.yml", "Pets", "evaluation"), ("_info.yaml", "Pets", "evaluation"))) == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *((name, "publish: false") for name in ("_info.txt", "_info", "_info.ymal", "info.txt")),
        ("info.json", '{"title": "A", "publish": false}'),
        ("Info.yml", "Publish: False"),
        ("_info.yaml", "meta: {publish: false}"),
    ],
)
@pytest.mark.parametrize("folder", ["Study", "Study/Flat"])
def test_a_wish_not_to_publish_holds_however_it_is_filed(tmp_path, name, content, folder):
    flat(tmp_path / "Study" / "Flat", files={"_info.yaml": None})
    write(tmp_path / folder, {name: content})
    site = build_site(tmp_path, Options())
    assert site.cards == [] and site.problems


def test_a_mistyped_extension_is_reported(tmp_path):
    assert rules(flat(tmp_path, files={"agent.ymal": FLAT["tenant.yml"]})) == ["ignored-file"]


def test_a_forgotten_dash_is_one_problem(tmp_path):
    assert findings(flat(tmp_path, ("Flat.yml", "  - name: Months", "    name: Months"))) == [
        ("duplicate-key", "Flat.yml", 7)
    ]


def test_an_unknown_key_in_a_function_is_one_problem(tmp_path):
    assert rules(flat(tmp_path, ("tenant.yml", "bias: 2.5", "intercept: 2.5"))) == ["unknown-key"]


def test_a_key_hidden_by_an_underscore_is_reported_and_stats_says_so(tmp_path):
    assert rules(flat(tmp_path, ("tenant.yml", "reserved_value", "_reserved_value"))) == ["unused-key"]
    assert "1 warning" in run("stats", tmp_path).stderr


@pytest.mark.parametrize("yaml_files", [["tenant.yml"], list(FLAT)])
def test_a_folder_of_two_formats_is_read_in_the_first_that_is_whole(tmp_path, yaml_files):
    genius = WRITABLE["genius"].write(load(flat(tmp_path / "source", ("tenant.yml", "0.35", "0.4"))))
    mixed = write(tmp_path / "mixed", genius | {name: FLAT[name] for name in yaml_files})
    assert rules(mixed) == ["ignored-file"]
    assert load(mixed).parties[1].reserved == (0.35 if yaml_files[1:] else 0.4)


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("<utility_space", '<utility_space type="any"', "genius-misreads"),
        ("</objective>", "<hyperRectangle/></objective>", "missing-key"),
    ],
)
def test_a_genius_profile_s_type(tmp_path, old, new, rule):
    genius = WRITABLE["genius"].write(load(flat(tmp_path / "source")))
    genius["tenant.xml"] = genius["tenant.xml"].decode().replace(old, new)
    assert rules(write(tmp_path / "genius", genius)) == [rule]


def test_convert_keeps_every_key_and_shows_warnings(tmp_path):
    flat(tmp_path / "Flat", info="picture: door.png\nnotes: Mine\n")
    result = run("convert", tmp_path / "Flat", tmp_path / "out", "--to", "negmas")
    assert result.exit_code == 0 and "info-key" in result.stderr
    assert (
        yaml.safe_load((tmp_path / "out/_info.yaml").read_text()).items()
        >= {"picture": "door.png", "notes": "Mine"}.items()
    )


def test_a_zip_s_names_are_utf8_even_if_it_does_not_say_so(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name, text in FLAT.items():
            archive.writestr(f"all/CafXX/{name}", text)
    write(tmp_path, {"all.zip": (tmp_path / "all.zip").read_bytes().replace(b"CafXX", "Café".encode())})
    run("convert", tmp_path / "all.zip", tmp_path / "out", "--to", "negmas")
    assert (tmp_path / "out" / "Café").is_dir()
