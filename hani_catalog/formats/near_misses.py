"""Files that hold part of a scenario, under a name or in a form that no reader takes."""

import re
from pathlib import Path, PurePath

from hani_catalog.diagnostics.folder import Folder, Refusal, stem_of
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import files
from hani_catalog.formats import points
from hani_catalog.formats.cells import SUFFIXES, UNREAD_SUFFIXES, WORKBOOK_SUFFIXES
from hani_catalog.formats.info.secrecy import is_named_like_info
from hani_catalog.support.names import listing

_NEGMAS_TYPE = rb"[\w.]{0,80}(?:Utility\w{0,20}Function|UFun|OutcomeSpace)"
_JSON_DUMP = re.compile(rb'"type"\s{0,8}:\s{0,8}"' + _NEGMAS_TYPE)
_TRUE_SUFFIXES = {
    ".yml": re.compile(rb"""(?:^|\A\xef\xbb\xbf|\A\xff\xfe)type: {1,8}["']?""" + _NEGMAS_TYPE, re.MULTILINE),
    ".xml": re.compile(rb"<(?:utility_space|negotiation_template)[\s>]"),
    ".json": re.compile(rb'"(?:issueWeights|issuesValues)"'),
}
_STORY_KEY = re.compile(
    rb"""^(?:\xef\xbb\xbf)?[{ ]{0,8}["']?(?:title|(?:short_|long_|issue_)?description|role_descriptions|hints)["']?:""",
    re.MULTILINE,
)
_TRIAL_BYTES = 200_000
"""A larger file goes by its name alone, so that a folder with long results is still quick to check."""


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


def is_other_spreadsheet(name: str) -> bool:
    """Whether a file is a spreadsheet that no reader takes, and that its name does not put aside."""
    lower = name.lower()
    if lower in points.FILE_NAMES or lower.startswith((".", "_", "~$")):
        return False
    if lower.endswith(".txt"):
        return "points" in lower or lower.endswith(".csv.txt")
    return lower.endswith((*SUFFIXES, *UNREAD_SUFFIXES))


def is_points_table(name: str, content: bytes | Refusal) -> bool:
    """Whether such a spreadsheet seems to be a points table, and not results or a roster."""
    if name.lower().endswith(UNREAD_SUFFIXES) or isinstance(content, Refusal) or len(content) > _TRIAL_BYTES:
        return "points" in name.lower()
    alone = Folder(name, Path(name), {name: content})
    if not points.shows_signs(alone, name):
        return False
    if name.lower().startswith("points") or points.has_table_headings(content, name):
        return True
    return points.is_sound(alone, name)


def misnamed_tables(folder: Folder) -> list[str]:
    """The points tables under other names. A snapshot holds a refusal in place of each."""
    names = []
    for name, content in folder.files.items():
        if not is_other_spreadsheet(name) or (folder.has_subfolders and "points" not in name.lower()):
            continue  # The workbook that a scenario was made from often lies beside its folder.
        if isinstance(content, Refusal) or is_points_table(name, content):
            names.append(name)
    return names


def report_misnamed_tables(report: Report) -> bool:
    """Name each points table that is not read because of its name, and say whether there is any."""
    read = next((name for name in report.folder.files if name.lower() in points.FILE_NAMES), None)
    names = misnamed_tables(report.folder)
    for name in names:
        suffix = PurePath(name).suffix.lower()
        if read:
            message = f"Only {read} is read. If this table is the newer, put it in that one's place."
        elif suffix in UNREAD_SUFFIXES:
            message = f"A {suffix} file is not read. If this is the points table, save it as points.xlsx."
        else:
            proper = f"points{suffix if suffix in WORKBOOK_SUFFIXES else '.csv'}"
            message = f"This file is not read under this name. If it is the points table, rename it to {proper}."
        report.add(files.IgnoredFile, report.locate(name), f"{message} If not, start its name with '_'.")
    return bool(names)


def may_be_misnamed_story(name: str) -> bool:
    """Whether to look into a file for the words that belong in `_info.yaml`."""
    lower = name.lower()
    is_put_aside = lower.startswith((".", "_")) and not is_named_like_info(name)
    has_suffix = lower.endswith((".yml", ".yaml", ".json", ".yml.txt", ".yaml.txt"))
    return stem_of(name) != "_info" and not is_put_aside and (has_suffix or is_named_like_info(name))


def report_misnamed_stories(report: Report) -> None:
    """Name each file that holds a scenario's words, but is not read and has not been reported."""
    reported = {path for _, path in report.found}
    has_info = any(stem_of(name) == "_info" for name in report.folder.files)
    for name, content in report.folder.files.items():
        if not may_be_misnamed_story(name) or isinstance(content, Refusal) or report.locate(name).path in reported:
            continue
        if _STORY_KEY.search(content.replace(b"\0", b"")):
            advice = "Merge it into _info.yaml, or remove it." if has_info else "Rename it to _info.yaml."
            report.add(files.IgnoredFile, report.locate(name), f"The story in this file is not read. {advice}")
