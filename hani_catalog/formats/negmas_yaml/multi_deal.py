"""Recognising ANL 2025's multi-deal folders, which look like NegMAS's."""

from collections.abc import Sequence

from hani_catalog.diagnostics.folder import stem_of
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import files

_SIGNS = (b"CenterUFun", b"n_edges", b"anl2025")


def refuse_multi_deal(report: Report, names: Sequence[str]) -> None:
    for name in names:
        content = report.folder.files[name]
        if stem_of(name) == "center" and isinstance(content, bytes) and any(sign in content for sign in _SIGNS):
            message = "This is an ANL 2025 multi-deal scenario, which is not read. Move its folder out of the tree."
            report.fail(files.UnsupportedFormat, report.locate(name), message)
