import multiprocessing
import shutil

import pytest

from hani_catalog.render.layout import Options
from hani_catalog.site import cached_scenarios
from hani_catalog.site.build import build_site
from hani_catalog.support import workers
from hani_catalog.support.cache import Cache
from tests.scenario_kit import FLAT, flat, write
from tests.sites import everything_in, variant


@pytest.fixture
def tree(tmp_path):
    for number in range(6):
        variant(tmp_path / "tree" / "Homes" / f"Flat{number}", 0.3 + number / 100, info="colour: red\n")
    return tmp_path / "tree"


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


@pytest.fixture
def examined(monkeypatch):
    """The ids of the folders that were worked out afresh."""
    ids, examine = [], cached_scenarios.examine
    monkeypatch.setattr(workers, "cores", lambda: 1)
    monkeypatch.setattr(cached_scenarios, "examine", lambda folder: ids.append(folder.id) or examine(folder))
    return ids


def test_a_warm_site_is_the_cold_site_and_does_no_work(tree, cache, examined):
    cold = build_site(tree, Options(), cache)
    examined.clear()
    assert build_site(tree, Options(), cache) == cold
    assert cold.problems and examined == []


def test_only_an_edited_scenario_is_worked_out_again(tree, cache, examined):
    build_site(tree, Options(), cache)
    variant(tree / "Homes" / "Flat2", 0.5)
    examined.clear()
    warm = build_site(tree, Options(), cache)
    assert examined == ["Homes/Flat2"]
    assert warm == build_site(tree, Options())


@pytest.fixture
def rendered(monkeypatch):
    """The ids of the folders that were rendered afresh."""
    ids, render = [], cached_scenarios._render

    def recording(analysed, folder, options):
        ids.append(folder.id)
        return render(analysed, folder, options)

    monkeypatch.setattr(cached_scenarios, "_render", recording)
    return ids


@pytest.mark.parametrize(
    ("edited", "analyses", "renderings"),
    [
        ("assets/catalog.css", 0, 0),
        ("assets/offer.js", 0, 0),
        ("templates/deals.html", 0, 6),
        ("render/commentary.py", 0, 6),
        ("analysis/figures.py", 6, 6),
    ],
)
def test_an_edit_to_the_product_redoes_only_what_depends_on_it(
    tree, cache, examined, rendered, tmp_path, monkeypatch, edited, analyses, renderings
):
    product = shutil.copytree(cached_scenarios.PACKAGE, tmp_path / "product", ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(cached_scenarios, "PACKAGE", product)
    monkeypatch.setattr(cached_scenarios, "__file__", product / "site" / "entries.py")
    for name in ("_analysis_fingerprint", "_site_code_fingerprint"):
        monkeypatch.setattr(cached_scenarios, name, getattr(cached_scenarios, name).__wrapped__)
    build_site(tree, Options(), cache)
    (product / edited).write_text((product / edited).read_text() + "\n")
    examined.clear()
    rendered.clear()
    build_site(tree, Options(), cache)
    assert (len(examined), len(rendered)) == (analyses, renderings)


def test_pages_drawn_from_a_stored_analysis_are_those_of_a_cold_build(tree, cache, examined, tmp_path):
    agent = FLAT["tenant.yml"].replace("name: tenant", "name: agent").replace("0.45, 0.15", "0.15, 0.45")
    flat(tree / "Three", files={"agent.yml": agent})
    flat(tree / "Smooth", ("Flat.yml", "Contiguous", "Continuous"))
    variant(tree / "NoDeal", 0.99)
    variant(tree / "Story", 0.2, info="publish: story\n")
    variant(tree / "Hidden", 0.1, info="publish: false\n")
    flat(tree / "Broken", files={"landlord.yml": None})
    options = Options(templates=write(tmp_path / "templates", {"use.html": "one"}))
    build_site(tree, options, cache)
    write(options.templates, {"use.html": "two"})
    for changed in (options, Options(directory_urls=False)):
        examined.clear()
        warm = build_site(tree, changed, cache)
        assert examined == []
        assert warm == build_site(tree, changed)
        assert warm == build_site(tree, changed, cache)


def test_inherited_settings_are_in_the_key(tree, cache):
    assert build_site(tree, Options(), cache).problems
    write(tree, {"_info.yaml": "rules: {info-key: off}"})
    assert not build_site(tree, Options(), cache).problems


def test_damaged_entries_are_recomputed(tree, cache):
    cold = build_site(tree, Options(), cache)
    for length, entry in enumerate(cache.directory.rglob("?" * 64)):
        entry.write_bytes(entry.read_bytes()[: length * 500])
    assert build_site(tree, Options(), cache) == cold


def test_deleting_renaming_or_unpublishing_removes_every_trace(tree, cache):
    assert "Flat1" in everything_in(build_site(tree, Options(), cache))
    shutil.rmtree(tree / "Homes" / "Flat1")
    (tree / "Homes" / "Flat2").rename(tree / "Homes" / "Moved")
    variant(tree / "Homes" / "Flat3", 0.33, info="publish: false\n")
    published = everything_in(build_site(tree, Options(), cache))
    assert not [name for name in ("Flat1", "Flat2", "Flat3") if name in published]
    assert len(list(cache.directory.glob("?" * 64))) == 2 * 5


@pytest.mark.parametrize("method", ["spawn", None])
def test_a_pool_builds_the_same_site(tree, monkeypatch, method):
    monkeypatch.setattr(workers, "cores", lambda: 1)
    alone = build_site(tree, Options())
    pooled, in_pool = [], workers._in_pool
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(workers, "_pays", lambda seconds_left: True)
    monkeypatch.setattr(workers, "_in_pool", lambda *arguments: pooled.append(True) or in_pool(*arguments))
    previous = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method(method, force=True)
    try:
        assert build_site(tree, Options()) == alone
    finally:
        multiprocessing.set_start_method(previous, force=True)
    assert pooled
