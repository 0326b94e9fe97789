"""A folder of several Genius domains, through the commands, the API and the site."""

import json
import subprocess

import pytest

import hani_catalog
from tests.formats.genius_samples import FAIRS, fair, fair_profile, repository
from tests.scenario_kit import flat, run, write
from tests.sites import built, contents, project


@pytest.fixture
def fairs(tmp_path):
    return write(tmp_path / "scenarios/Fair", FAIRS)


def ids(path):
    return [row["id"] for row in json.loads(run("stats", path, "--format", "json").stdout)]


def test_each_domain_has_a_path(fairs):
    assert ids(fairs.parent) == ["Fair/Fair-A", "Fair/Fair-B"]
    assert ids(fairs) == ["Fair-A", "Fair-B"]
    assert ids(fairs / "Fair-B") == ["Fair-B"]
    assert hani_catalog.load(fairs / "Fair-B").parties[0].reserved == 0.2
    assert run("stats", fairs / "Fair-C").exit_code == 2
    with pytest.raises(hani_catalog.ScenarioError, match=r"Fair-A or .*Fair-B"):
        hani_catalog.load(fairs)


def test_copies_get_folders_of_their_own(fairs, tmp_path):
    assert run("convert", fairs.parent, tmp_path / "all").exit_code == 0
    assert run("convert", fairs / "Fair-B", tmp_path / "one").exit_code == 0
    assert run("new", tmp_path / "new", "--from", fairs / "Fair-B").exit_code == 0
    assert run("install", fairs / "Fair-B", fairs, "--to", tmp_path / "hani").exit_code == 0
    for copy in ("all/Fair/Fair-B", "one", "new", "hani/Fair/Fair-B"):
        assert (tmp_path / copy).is_dir()
        assert hani_catalog.load(tmp_path / copy).parties[0].reserved == 0.2
    assert contents(fairs).keys() == FAIRS.keys()


def test_a_set_holds_one_of_them(fairs, tmp_path):
    chosen = tmp_path / "one.set"
    assert run("select", fairs.parent, "-n", 1, "-o", chosen).exit_code == 0
    [id] = ids(chosen)
    write(fairs, {f"{id.removeprefix('Fair/')}-prof1.xml": fair_profile(True, 0.4)})
    assert "has changed" in run("check", chosen).output


def test_diff_and_tracked_files_see_the_repository_above(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = write(tmp_path / "etc/Fair", fair("x", "p", "q", 0.1) | fair("y", "r", "s", 0.2))
    write(tmp_path, repository("etc/Fair/", x=["p", "q"], y=["r", "s"]))
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Start"]):
        subprocess.run(["git", *arguments], check=True, capture_output=True)
    assert "No scenario changed" in run("diff", "HEAD", "etc").output
    write(folder, {"r.xml": fair_profile(True, 0.4)})
    changes = run("diff", "HEAD", "etc").output
    assert "Fair/y" in changes and "Fair/x" not in changes
    assert "2 scenarios can be used" in run("check", "--tracked", "etc").output
    assert "1 scenario can be used" in run("check", "--tracked", "etc/Fair/x").output


def test_the_site_links_to_real_files_and_follows_edits(fairs, tmp_path):
    project(tmp_path, repo_url="https://example.org/lab", edit_uri="edit/main/docs/")
    page = built(tmp_path) / "scenarios/Fair/Fair-B/index.html"
    assert "edit/main/scenarios/Fair/Fair-B-domain.xml" in page.read_text()
    write(fairs, {"Fair-B-prof1.xml": fair_profile(True, 0.375)})
    built(tmp_path)
    assert "0.375" in page.read_text()


@pytest.mark.parametrize(
    "secret", [{"_info.yaml": "publish: false"}, {"_info.yaml": "publish: ["}, {".info.yaml": "publish: no"}]
)
def test_the_folder_withholds_them_all(fairs, tmp_path, secret):
    flat(tmp_path / "scenarios/Flat")
    write(fairs, secret | {"Fair-A-prof1.xml": "<utility_space", "log.xml": "<log/>"})
    assert "Fair" not in run("check", "--format", "github", fairs.parent).output
    assert "Fair" not in run("check", "--format", "github", fairs / "Fair-A").output
    write(fairs, FAIRS)
    run("export", fairs.parent, tmp_path / "out")
    exported = contents(tmp_path / "out")
    assert not any("Fair" in name or b"Fair-" in data for name, data in exported.items())
    assert exported or secret != {"_info.yaml": "publish: false"}
