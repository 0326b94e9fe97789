"""A build's shortcuts give the bytes that the long way does."""

import shutil

import pytest

from tests.scenario_kit import flat, write
from tests.sites import built, contents, hostile, mkdocs, project, variant

FEEDBACK = {
    "title": "Of use?",
    "ratings": [{"icon": "material/check", "name": "Yes", "data": 1, "note": "Tell us of {title} at {url}"}],
}
FEATURES = ["navigation.tabs", "navigation.footer", "navigation.path", "toc.integrate", "content.action.edit"]


@pytest.mark.parametrize(
    "settings",
    [
        {"site_url": "https://example.org/lab/", "repo_url": "https://example.org/lab", "edit_uri": "edit/"},
        {
            "theme": {"features": FEATURES},
            "use_directory_urls": False,
            "nav": ["index.md", "scenarios/index.md", "scenarios/Homes/Flat2/index.md"],
        },
        {"extra": {"analytics": {"provider": "google", "feedback": FEEDBACK}}},
    ],
    ids=["addresses", "navigation", "feedback"],
)
def test_pages_that_share_a_frame_are_what_the_theme_would_write(tmp_path, settings):
    for number, category in enumerate(["Homes", "Homes", "Homes", "Homes", "Lots", "Lots", "Lots/Far"]):
        variant(tmp_path / "scenarios" / category / f"Flat{number}", 0.3 + number / 100)
    variant(tmp_path / "scenarios" / "Lots" / "Story", 0.2, info="publish: story\n")
    hostile(tmp_path / "scenarios" / "Lots" / "Odd")
    write(tmp_path, {"idle.py": ""})
    shared = contents(built(project(tmp_path, **settings)))
    assert shared == contents(built(project(tmp_path, hooks=["idle.py"], **settings)))


def test_an_override_sees_each_page_s_own_text(tmp_path):
    project(tmp_path, theme={"custom_dir": "overrides"})
    block = "{% block announce %}{% if 'Last' in page.title %}The last one!{% endif %}{% endblock %}"
    write(tmp_path / "overrides", {"main.html": "{% extends 'base.html' %}" + block})
    for number, title in enumerate(["First", "Second", "Third", "Last"]):
        variant(tmp_path / "scenarios" / f"Flat{number}", 0.3 + number / 100, files={"_info.yaml": f"title: {title}"})
    pages = contents(built(tmp_path) / "scenarios")
    assert [name for name, data in pages.items() if b"The last one!" in data] == ["Flat3/index.html"]


def test_a_rebuild_keeps_only_the_files_that_are_still_right(tmp_path):
    project(tmp_path)
    for number, name in enumerate(["Kept", "Edited", "Withheld", "Story", "Gone"]):
        variant(tmp_path / "scenarios" / name, 0.3 + number / 100)
    site = built(tmp_path)
    written = (site / "scenarios/Kept/Kept.zip").stat().st_mtime_ns

    variant(tmp_path / "scenarios" / "Edited", 0.2)
    variant(tmp_path / "scenarios" / "Withheld", 0.21, info="publish: false\n")
    variant(tmp_path / "scenarios" / "Story", 0.22, info="publish: story\n")
    shutil.rmtree(tmp_path / "scenarios" / "Gone")
    write(site / "scenarios", {"stray.txt": "Left here", "catalog.csv": "Tampered with"})
    (site / "scenarios" / "link").symlink_to(tmp_path / "docs")
    rebuilt = contents(built(tmp_path))
    assert (site / "scenarios/Kept/Kept.zip").stat().st_mtime_ns == written
    assert not {"Withheld", "Gone", "link"} & {path.name for path in (site / "scenarios").iterdir()}

    shutil.rmtree(site)
    shutil.rmtree(tmp_path / ".cache")
    assert rebuilt == contents(built(tmp_path))


def test_a_build_that_fails_leaves_nothing_of_the_last_one(tmp_path):
    flat(project(tmp_path) / "scenarios" / "Flat")
    site = built(tmp_path)
    flat(tmp_path / "scenarios" / "Flat", ("tenant.yml", "      1000: 0.5\n", ""), info="publish: story\n")
    assert mkdocs(tmp_path).returncode == 1
    assert list(site.iterdir()) == []
