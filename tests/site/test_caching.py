import multiprocessing
import shutil

import pytest

from hani_catalog import workers
from hani_catalog.cache import Cache
from hani_catalog.site import entries
from hani_catalog.site.build import build_site
from hani_catalog.site.layout import Options
from tests.sites import everything_in, variant
from tests.support import write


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
    ids, examine = [], entries.examine
    monkeypatch.setattr(workers, "_WARM_UP", 1000)
    monkeypatch.setattr(entries, "examine", lambda folder: ids.append(folder.id) or examine(folder))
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


def test_settings_templates_and_the_product_are_in_the_key(tree, cache, examined, tmp_path, monkeypatch):
    options = Options(templates=write(tmp_path / "templates", {"deals.html": "one"}))
    changes = [
        lambda: write(options.templates, {"deals.html": "two"}),
        lambda: write(tree, {"_info.yaml": "rules: {info-key: off}"}),
        lambda: monkeypatch.setattr(entries, "product_fingerprint", lambda: "newer"),
    ]
    for change in changes:
        build_site(tree, options, cache)
        change()
        examined.clear()
        warm = build_site(tree, options, cache)
        assert len(examined) == 6
        assert warm == build_site(tree, options)
    assert build_site(tree, Options(directory_urls=False), cache) == build_site(tree, Options(directory_urls=False))


def test_damaged_entries_are_recomputed(tree, cache):
    cold = build_site(tree, Options(), cache)
    for length, entry in enumerate(cache.directory.iterdir()):
        entry.write_bytes(entry.read_bytes()[: length * 500])
    assert build_site(tree, Options(), cache) == cold


def test_deleting_renaming_or_unpublishing_removes_every_trace(tree, cache):
    assert "Flat1" in everything_in(build_site(tree, Options(), cache))
    shutil.rmtree(tree / "Homes" / "Flat1")
    (tree / "Homes" / "Flat2").rename(tree / "Homes" / "Moved")
    variant(tree / "Homes" / "Flat3", 0.33, info="publish: false\n")
    published = everything_in(build_site(tree, Options(), cache))
    assert not [name for name in ("Flat1", "Flat2", "Flat3") if name in published]
    assert len(list(cache.directory.iterdir())) == 5


@pytest.mark.parametrize("method", ["spawn", None])
def test_a_pool_builds_the_same_site(tree, monkeypatch, method):
    monkeypatch.setattr(workers, "_WARM_UP", 1000)
    alone = build_site(tree, Options())
    pooled, in_pool = [], workers._in_pool
    for name, value in {"_WARM_UP": 1, "_WORTH_FORKING": 0, "_WORTH_SPAWNING": 0, "_cores": lambda: 2}.items():
        monkeypatch.setattr(workers, name, value)
    monkeypatch.setattr(workers, "_in_pool", lambda *arguments: pooled.append(True) or in_pool(*arguments))
    previous = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method(method, force=True)
    try:
        assert build_site(tree, Options()) == alone
    finally:
        multiprocessing.set_start_method(previous, force=True)
    assert pooled
