import subprocess
from dataclasses import dataclass

import numpy as np
import pytest

from hani_catalog.support.cache import Cache, digest


def test_the_boundary_between_parts_counts():
    assert digest("ab", "c") != digest("a", "bc")


def test_a_damaged_entry_is_a_miss(tmp_path):
    cache, key = Cache(tmp_path), digest("key")
    cache.put(key, b"content")
    assert cache.get(key) == b"content"
    whole = (tmp_path / key).read_bytes()
    for damaged in (b"", whole[:-1], whole[:-1] + b"X"):
        (tmp_path / key).write_bytes(damaged)
        assert cache.get(key) is None


def test_pruning_removes_only_old_entries(tmp_path):
    cache = Cache(tmp_path)
    for name in ("kept", "old"):
        cache.put(digest(name), b"")
    (tmp_path / "notes.txt").touch()
    cache.keep_only([digest("kept")])
    assert {path.name for path in tmp_path.iterdir()} == {digest("kept"), "notes.txt", ".gitignore"}


def test_an_entry_replaces_a_link_and_never_writes_through_it(tmp_path):
    cache, key = Cache(tmp_path), digest("key")
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / key).symlink_to("notes.txt")
    cache.put(key, b"content")
    assert cache.get(key) == b"content"
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_git_ignores_the_cache_and_nothing_beside_it(tmp_path):
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    Cache(tmp_path / "cache").put(digest("key"), b"secret")
    (tmp_path / "cache" / "notes.txt").touch()
    status = subprocess.check_output(["git", "status", "--porcelain", "-uall"], cwd=tmp_path, text=True)
    assert status == "?? cache/notes.txt\n"


def test_a_cache_that_cannot_be_written_says_so_once(tmp_path, capsys):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file" / "cache")
    cache.put(digest("a"), b"")
    cache.put(digest("b"), b"")
    assert capsys.readouterr().err.count("cannot be written") == 1
    assert cache.get(digest("a")) is None


@dataclass
class Record:
    count: int
    page: str
    files: dict[str, bytes]
    positions: np.ndarray


@pytest.mark.parametrize("count", [0, 2**64 - 1, 2**64, 10**40, -(2**63) - 1])
def test_a_record_comes_back_whole_however_large_its_numbers(tmp_path, count):
    cache, key = Cache(tmp_path), digest("key")
    cache.store(key, Record(count, '<a href="∞">', {"a.zip": b"\0\xff"}, np.array([[1, 300]])))
    record = cache.load(key, Record)
    assert (record.count, record.page, record.files) == (count, '<a href="∞">', {"a.zip": b"\0\xff"})
    assert record.positions.tolist() == [[1, 300]]
