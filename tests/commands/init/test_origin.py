"""The line that installs the product again, for each way of having installed it."""

import json
from importlib.metadata import Distribution

import pytest

from hani_catalog.commands.init.requirements import origin_of, pins
from tests.commands.diff.repository import commit, enter_new_repository, git
from tests.scenario_kit import write

GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123", "requested_revision": "main"}}
ARCHIVE = {"archive_info": {}}


@pytest.fixture
def installed(tmp_path):
    def origin(url, **record):
        files = {"direct_url.json": json.dumps({"url": url, **record})}
        return origin_of(Distribution.at(write(tmp_path / "x.dist-info", files)))

    return origin


@pytest.mark.parametrize(
    ("url", "record", "address"),
    [
        ("https://example.org/lab/hc.git", GIT, "git+https://example.org/lab/hc.git@abc123"),
        (
            "https://example.org/all",
            {**GIT, "subdirectory": "hc"},
            "git+https://example.org/all@abc123#subdirectory=hc",
        ),
        ("https://github.com/negotiationlab2027/hc", GIT, "git+https://github.com/negotiationlab2027/hc@abc123"),
        ("https://example.org/v1/hc.whl", ARCHIVE, "https://example.org/v1/hc.whl"),
    ],
)
def test_a_public_address_needs_no_more(installed, url, record, address):
    origin = installed(url, **record)
    assert (origin.requirement, origin.advice) == (f"hani-catalog @ {address}", "")


@pytest.mark.parametrize("record", [GIT, ARCHIVE])
@pytest.mark.parametrize(
    "url",
    [
        "https://user:SECRET@example.org/hc",
        "https://SECRET@example.org:8443/hc",
        "https://user:a@SECRET@example.org/hc",
        "https://user:a/SECRET@example.org/hc",
        "https://user:SECRET?a@example.org/hc",
        "https://user:SECRET#a@example.org/hc",
        "https://example.org/hc?token=SECRET",
        "https://example.org/hc#SECRET",
        "https://example.org/0123SECRET456789/hc",
        "ssh://git:SECRET@example.org/hc",
    ],
)
def test_no_credential_is_kept(installed, url, record):
    origin = installed(url, **record)
    assert "SECRET" not in repr(origin)
    assert origin.advice


def test_a_wheel_on_disk_goes_into_the_repository(tmp_path, installed):
    wheel = write(tmp_path / "my files", {"hc-1-py3-none-any.whl": b"wheel"}) / "hc-1-py3-none-any.whl"
    origin = installed(wheel.as_uri(), **ARCHIVE)
    assert origin.requirement == "./wheels/hc-1-py3-none-any.whl"
    assert origin.files == {"wheels/hc-1-py3-none-any.whl": b"wheel"}

    wheel.unlink()
    assert "fill in" in installed(wheel.as_uri(), **ARCHIVE).requirement


def test_a_bare_name_is_never_written(tmp_path):
    origin = origin_of(Distribution.at(tmp_path))
    assert "fill in" in origin.requirement
    assert "git+https://HOST/PATH@COMMIT" in origin.advice


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("https://user:SECRET@example.org/hc.git", "https://example.org/hc.git"),
        ("git@example.org:lab/hc.git", "ssh://git@example.org/lab/hc.git"),
    ],
)
def test_a_clone_gives_its_remote_while_that_has_the_commit(tmp_path, monkeypatch, installed, remote, address):
    clone = write(tmp_path / "clone", {})
    enter_new_repository(clone, monkeypatch)
    git("remote", "add", "origin", remote)
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    head = git("rev-parse", "HEAD").strip()
    assert installed(clone.as_uri(), dir_info={}).requirement == f"hani-catalog @ git+{address}@{head}"

    commit()
    origin = installed(clone.as_uri(), dir_info={})
    assert origin.requirement == f"hani-catalog @ {clone.as_uri()}"
    assert "cannot reach" in origin.advice


def test_pins_follow_requirements_and_only_the_extras_asked_for(tmp_path):
    metadata = 'Name: x\nRequires-Dist: mkdocstrings[python]\nRequires-Dist: pytest; extra == "dev"\n'
    product = Distribution.at(write(tmp_path, {"METADATA": metadata}))
    names = {line.partition("==")[0] for line in pins(product)}
    assert {"mkdocstrings", "mkdocstrings-python", "markupsafe"} <= names
    assert "pytest" not in names
