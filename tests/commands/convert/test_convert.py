import shutil
import zipfile

import pytest
import yaml

import hani_catalog
from hani_catalog.diagnostics import limits
from hani_catalog.formats.registry import WRITABLE
from tests.formats.genius_samples import BOAT, HILLS, STALL, varied
from tests.scenario_kit import FLAT, findings, flat, run, write

DEAL = {"Rent": 1000, "Months": 7, "Pets": "Allowed"}


def discounted(kind):
    inner = "".join(f"  {line}\n" for line in FLAT["tenant.yml"].splitlines())
    return {"tenant.yml": f"name: tenant\nreserved_value: 0.35\nfactor: step\n{kind}\nufun:\n{inner}"}


def listing(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize("to", WRITABLE)
def test_the_story_and_its_secrets_come_along(tmp_path, to):
    info = "briefing: Hold out\npublish: story\nrules: {no-conflict: off}\nissue_format: {Rent: '${:,}'}\n"
    edits = ("tenant.yml", "name: tenant", "name: The tenant"), ("_info.yaml", "  tenant:", "  The tenant:")
    source = flat(tmp_path / "Flat", *edits, info=info, files={"picture.svg": "<svg/>", "display.py": ""})
    assert run("convert", source, tmp_path / "out", "--to", to, "--allow", "reserved").exit_code == 0
    before, after = hani_catalog.load(source), hani_catalog.load(tmp_path / "out")
    assert findings(tmp_path / "out") == []
    assert list(after.utilities(DEAL).values()) == pytest.approx(list(before.utilities(DEAL).values()))
    assert (after.info.private, after.info.publish) == (before.info.private, before.info.publish)
    assert after.info.hints == {after.parties[1].name: {"Most Important Item": "Rent"}}
    assert after.info.label(after.issues[0], after.issues[0].values[1]) == "$1,000"
    assert yaml.safe_load((tmp_path / "out/_info.yaml").read_text())["rules"] == {"no-conflict": "off"}
    assert {"picture.svg", "display.py"} & set(listing(tmp_path / "out")) == {"picture.svg"}
    assert not any(
        b"Hold out" in content for content in WRITABLE[to].write(hani_catalog.load(tmp_path / "out")).values()
    )


@pytest.mark.parametrize(
    ("make", "to", "allow"),
    [
        (lambda at: flat(at, ("tenant.yml", "0.45,", "4.5,")), "genius", ["scale"]),
        (lambda at: flat(at, files=discounted("type: ExpDiscountedUFun\ndiscount: 0.9")), "genius", ["discount"]),
        (lambda at: flat(at, files=discounted("type: LinDiscountedUFun\ncost: 0.1")), "genius", ["discount"]),
        (lambda at: varied(at, STALL, ("a.json", '{"issuevalues": {"Spot": "Café"}}', "null")), "genius", ["reserved"]),
        (lambda at: varied(at, BOAT, ("*", '"0.25"/>', '"0.25001"/>')), "geniusweb", ["grid", "reserved"]),
        (lambda at: varied(at, HILLS, ("a.xml", '"100"', '"80"')), "negmas", ["cap"]),
    ],
)
def test_a_change_of_meaning_needs_its_flag(tmp_path, make, to, allow):
    command = ["convert", make(tmp_path / "in"), tmp_path / "out", "--to", to]
    refused = run(*command)
    assert (refused.exit_code, [path.name for path in tmp_path.iterdir()]) == (1, ["in"])
    assert all(f"--allow {kind} to " in refused.stderr for kind in allow)
    accepted = run(*command, *(f"--allow={kind}" for kind in allow))
    assert (accepted.exit_code, "changed: " in accepted.stdout) == (0, True)
    assert hani_catalog.load(tmp_path / "out").n_outcomes == hani_catalog.load(tmp_path / "in").n_outcomes


def test_a_tree_keeps_its_shape_and_leaves_out_what_fails(tmp_path):
    tree = write(tmp_path / "in", {"_info.yaml": "title: All  # as typed\n"})
    varied(write(tree / "Markets", {"_info.yaml": "publish: false\n"}) / "Stall", STALL)
    varied(tree / "Games/Hills", HILLS)
    flat(tree / "Games/Broken", files={"tenant.yml": None})
    result = run("convert", tree, tmp_path / "out", "--to", "geniusweb")
    assert (result.exit_code, "interact" in result.stderr, "too-few-parties" in result.stderr) == (1, True, True)
    stall = [f"Markets/Stall/{name}" for name in ("01-trader.json", "02-market.json", "Stall.json", "_info.yaml")]
    assert listing(tmp_path / "out") == [*stall, "Markets/_info.yaml", "_info.yaml"]
    assert (tmp_path / "out/_info.yaml").read_text() == "title: All  # as typed\n"


@pytest.mark.parametrize(("to", "stem"), [("genius", "pareto"), ("geniusweb", "specials")])
def test_no_file_gets_a_name_that_readers_skip(tmp_path, to, stem):
    source = flat(
        tmp_path / stem, files={"tenant.yml": None, f"{stem}.yml": FLAT["tenant.yml"].replace("tenant", stem)}
    )
    run("convert", source, tmp_path / "out", "--to", to, "--allow", "reserved")
    assert len(hani_catalog.load(tmp_path / "out").parties) == 2


def test_a_cap_comes_back_from_negmas_unless_it_may_go(tmp_path):
    run("convert", flat(tmp_path / "flat"), tmp_path / "xml", "--to", "genius")
    profile = tmp_path / "xml/tenant.xml"
    profile.write_text(profile.read_text().replace('value="0.45"', 'value="0.5"'))
    assert run("convert", tmp_path / "xml", tmp_path / "kept", "--to", "negmas").exit_code == 0
    run("convert", tmp_path / "xml", tmp_path / "plain", "--to", "negmas", "--allow", "cap")
    source, kept, plain = (hani_catalog.load(tmp_path / name) for name in ("xml", "kept", "plain"))
    assert kept.parties == source.parties
    assert [hani_catalog.analyse(each).ranges[1][1] for each in (kept, plain)] == pytest.approx([1, 1.05])


def test_nothing_is_overwritten(tmp_path):
    source = flat(tmp_path / "Flat")
    assert run("convert", source, source, "--to", "genius").exit_code == 2
    assert listing(source) == sorted(FLAT)
    (tmp_path / "empty").mkdir()
    assert run("convert", source, tmp_path / "empty", "--to", "genius").exit_code == 0


def test_a_failure_while_writing_leaves_nothing(tmp_path, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    result = run("convert", flat(tmp_path / "in", files={"picture.png": "x"}), tmp_path / "out", "--to", "genius")
    assert (result.exit_code, [path.name for path in tmp_path.iterdir()]) == (1, ["in"])


@pytest.mark.parametrize("prefix", ["", "Boat/", "Boat\\"])
def test_a_zip_is_the_folder_that_it_was_made_of(tmp_path, prefix):
    members = {prefix + name: text for name, text in BOAT.items()} | {"__MACOSX/Boat/._guest.xml": "\0"}
    assert run("convert", zipped(tmp_path / "Boat.zip", members), tmp_path / "out", "--to", "negmas").exit_code == 0
    assert listing(tmp_path / "out") == ["Boat.yml", "guest.yml", "owner.yml"]


def test_problems_point_into_the_zip(tmp_path):
    archive = zipped(tmp_path / "Boat.zip", BOAT | {"guest.xml": "<utility_space>"})
    assert f"{archive}/guest.xml:1: error" in run("convert", archive, tmp_path / "out", "--to", "negmas").stderr


@pytest.mark.parametrize("name", ["../up.xml", "a/../../up.xml", "..\\up.xml", "/up.xml", "C:/up.xml"])
def test_no_path_leaves_a_zip(tmp_path, name):
    result = run("convert", zipped(tmp_path / "a.zip", BOAT | {name: "x"}), tmp_path / "out", "--to", "negmas")
    assert (result.exit_code, "leaves the zip" in result.stderr, listing(tmp_path)) == (1, True, ["a.zip"])


def test_a_zip_past_its_limit_or_damaged_is_refused(tmp_path, monkeypatch):
    archive = zipped(tmp_path / "a.zip", BOAT)
    monkeypatch.setattr(limits, "ZIP_BYTES", limits.Limit("bytes", 1000))
    assert "The limit on bytes" in run("convert", archive, tmp_path / "out", "--to", "negmas").stderr
    archive.write_bytes(archive.read_bytes()[:200])
    assert "not a zip" in run("convert", archive, tmp_path / "out", "--to", "negmas").stderr
