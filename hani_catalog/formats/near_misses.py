"""Files that hold part of a scenario, under a name or in a form that no reader takes."""

import re

from hani_catalog.diagnostics.folder import Refusal
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import files
from hani_catalog.support.names import listing

_NEGMAS_TYPE = rb"[\w.]{0,80}(?:Utility\w{0,20}Function|UFun|OutcomeSpace)"
_JSON_DUMP = re.compile(rb'"type"\s{0,8}:\s{0,8}"' + _NEGMAS_TYPE)
_TRUE_SUFFIXES = {
    ".yml": re.compile(rb"""(?:^|\A\xef\xbb\xbf|\A\xff\xfe)type: {1,8}["']?""" + _NEGMAS_TYPE, re.MULTILINE),
    ".xml": re.compile(rb"<(?:utility_space|negotiation_template)[\s>]"),
    ".json": re.compile(rb'"(?:issueWeights|issuesValues)"'),
}


def true_suffix(name: str, content: bytes | Refusal) -> str | None:
    """The suffix that a `.txt` file needs, if it holds issues or a party."""
    if not is_text_file(name) or isinstance(content, Refusal):
        return None
    narrowed = content.replace(b"\0", b"")
    return next((suffix for suffix, sign in _TRUE_SUFFIXES.items() if sign.search(narrowed)), None)


def is_text_file(name: str) -> bool:
    """Whether an editor may have given a scenario's file this name. `x.yml.txt` has a rule of its own."""
    lower = name.lower()
    return lower.endswith(".txt") and not lower.endswith((".yml.txt", ".yaml.txt")) and not lower.startswith((".", "_"))


def report_text_files(report: Report) -> bool:
    """Name each `.txt` file that holds part of a scenario, and say whether there is any."""
    suffixes = {name: true_suffix(name, content) for name, content in report.folder.files.items()}
    for name, suffix in suffixes.items():
        if suffix:
            message = f"This file ends in .txt, so it is not read. Rename it to end in {suffix}."
            report.add(files.IgnoredFile, report.locate(name), message)
    return any(suffixes.values())


def report_json_dump(report: Report) -> bool:
    """Name the files that NegMAS has dumped as JSON, and say whether there are any."""
    names = []
    for name, content in report.folder.files.items():
        if name.lower().endswith(".json") and isinstance(content, bytes) and _JSON_DUMP.search(content):
            names.append(name)
    if names:
        fault = f"NegMAS's JSON dump ({listing(names)}) is not read, here or by NegMAS itself."
        report.add(files.IgnoredFile, report.locate(names[0]), f'{fault} Save it with dumpas(folder, type="yml").')
    return bool(names)
