import io
import zipfile

from hani_catalog.pipeline.archive import zipped


def test_large_files_are_deflated_and_all_come_back_whole():
    files = {"small.yml": b"a: 1\n", "large.yml": b"a: 1\n" * 10_000}
    content = zipped("Flat", files)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert {name: archive.read(f"Flat/{name}") for name in files} == files
    assert len(content) < 1000
