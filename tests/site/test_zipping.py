import io
import zipfile

from hani_catalog.site.scenario.downloads import _zipped


def test_large_files_are_deflated_and_all_come_back_whole():
    files = {"small.yml": b"a: 1\n", "large.yml": b"a: 1\n" * 10_000}
    zipped = _zipped("Flat", files)
    with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
        assert {name: archive.read(f"Flat/{name}") for name in files} == files
    assert len(zipped) < 1000
