"""What `new --from` keeps, and what it says that it leaves out."""

import pytest

from hani_catalog import load
from hani_catalog.model import Publish
from tests.scenario_kit import FLAT, findings, flat, run, write

TYPED = """\
# For the spring course
title: Renting a flat  # shown on the page
citation: |
  Cite the
  original

# Only for staff
evaluation: {version: 1.10, room: 007}
our_key: [5, 9:30]
picture: img/plan.png
hints:
  Nobody: [Kept for later]
rules:
  # Both are meant
  duplicate-scenario: off
  no-conflict: off
# The end
"""
COPIED = """\
# For the spring course
title: Loft  # shown on the page

# Only for staff
evaluation: {version: 1.10, room: 007}
our_key: [5, 9:30]
picture: img/plan.png
hints:
  Nobody: [Kept for later]
# Both are meant
rules: {no-conflict: 'off'}
# The end
derived_from: Flat
"""


def copy(source):
    target = source.with_name("Loft")
    result = run("new", target, "--from", source)
    assert result.exit_code == 0, result.output
    return target, result.stderr.partition("Left out: ")[2].partition(".\n")[0]


def below_modeline(path):
    return path.read_bytes().decode().partition("\n")[2]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_metadata_is_kept_as_typed(tmp_path, line_end, encoding):
    typed = TYPED.replace("\n", line_end).encode(encoding)
    target, left_out = copy(flat(tmp_path / "Flat", files={"_info.yaml": typed}))
    assert below_modeline(target / "_info.yaml") == COPIED.replace("\n", line_end)
    assert left_out == "the original's citation"


def test_pictures_come_along_and_other_files_are_named(tmp_path):
    source = flat(tmp_path / "Flat", files={"picture.svg": "<svg/>", "README.md": "", ".DS_Store": ""})
    write(source / "img", {"plan.png": "plan"})
    flat(source / "Variant", files={"picture.png": "another scenario's"})
    (source / "outside.png").symlink_to(write(tmp_path, {"private.png": ""}) / "private.png")
    target, left_out = copy(source)
    pictures = {path.relative_to(target).as_posix(): path.read_text() for path in target.rglob("*.[ps][nv]g")}
    assert pictures == {"picture.svg": "<svg/>", "img/plan.png": "plan"}
    assert left_out == "README.md; outside.png"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_that_needs_repair_keeps_its_comments(tmp_path, encoding):
    text = "# Café\n" + FLAT["tenant.yml"]
    typed = text.replace("1000: 0.5", "1000: 5e-1").encode(encoding)
    target, left_out = copy(flat(tmp_path / "Flat", files={"tenant.yml": typed}))
    assert (below_modeline(target / "tenant.yml"), left_out, findings(target)) == (text, "", [])


def test_definitions_that_are_written_anew_say_what_they_lose(tmp_path):
    source = flat(tmp_path / "Flat", files={"tenant.yml": None, "tenant.YML": "# Mine\n" + FLAT["tenant.yml"]})
    assert copy(source)[1] == "the comments in tenant.YML"


@pytest.mark.parametrize(
    "typed",
    [
        "{title: A, our_key: A, hints: {Nobody: [x]}}  # Mine",
        "title: &word A  # Mine\nour_key: *word\nhints: {Nobody: [x]}",
        "title: A  # Mine\nour_key: A\nhints: {Nobody: [x]}\n...\n",
    ],
    ids=["brackets", "alias", "end marker"],
)
def test_metadata_that_cannot_be_edited_in_place_keeps_its_keys(tmp_path, typed):
    target, left_out = copy(flat(tmp_path / "Flat", files={"_info.yaml": typed}))
    info = load(target).info
    assert (info.title, info.derived_from, info.unused) == ("Loft", "Flat", {"our_key": "A"})
    assert left_out == "the comments in _info.yaml; 'hints: Nobody' in _info.yaml"


def test_an_inherited_secrecy_overrides_the_typed_one(tmp_path):
    write(tmp_path / "Study", {"_info.yaml": "publish: false"})
    source = flat(tmp_path / "Study/Flat", info="publish: story  # Mine\n")
    run("new", tmp_path / "Loft", "--from", source)
    assert load(tmp_path / "Loft").info.publish is Publish.NOTHING
    assert "# Mine" in (tmp_path / "Loft/_info.yaml").read_text()


def test_a_copy_does_not_claim_to_be_generated(tmp_path):
    run("generate", tmp_path / "made", "--count", 1, "--seed", 1)
    [original] = (tmp_path / "made").glob("Generated*")
    with (original / "_info.yaml").open("a") as info:
        info.write("split: 3  # For the pilot\n")

    result = run("new", tmp_path / "Copy", "--from", original)

    assert "how the original was generated" in result.stderr
    copy = load(tmp_path / "Copy").info
    assert list(copy.app) == ["split"]
    assert copy.source.startswith("Edited from")
    assert "# For the pilot" in (tmp_path / "Copy/_info.yaml").read_text()


def test_a_copy_keeps_the_language_of_its_category_and_its_own_comments(tmp_path):
    write(tmp_path / "Casas", {"_info.yaml": "language: es\n"})
    source = flat(tmp_path / "Casas" / "Flat", info="# Para el curso\n")
    assert run("new", tmp_path / "Loft", "--from", source).exit_code == 0
    assert load(tmp_path / "Loft").info.language == "es"
    assert "# Para el curso" in (tmp_path / "Loft" / "_info.yaml").read_text()
