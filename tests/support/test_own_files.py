from hani_catalog.support.cache import digest
from hani_catalog.support.own_files import in_the_way, is_ours, sealed


def test_only_an_unedited_sealed_file_may_be_replaced(tmp_path):
    report = sealed(b"<p>Results</p>", "score")
    contents = {"ours": report, "edited": report.replace(b"Results", b"Notes"), "notes": b"<p>Notes</p>", "empty": b""}
    contents["ranking"] = sealed(b"<p>Results</p>", "rank")
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "folder").mkdir()
    (tmp_path / "link").symlink_to("ours")
    (tmp_path / "dangling").symlink_to("absent")

    found = in_the_way([*tmp_path.iterdir(), tmp_path / "absent"], "score")
    assert {path.name for path in found} == {"edited", "notes", "empty", "ranking", "folder", "link", "dangling"}


def test_a_file_without_a_seal_is_ours_by_its_recorded_digest(tmp_path):
    path = tmp_path / "Flat.zip"
    path.write_bytes(b"PK")
    assert is_ours(path, "export", [digest(b"PK")])
    assert not is_ours(path, "export", [digest(b"other")])
