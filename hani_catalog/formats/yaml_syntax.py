"""Explaining YAML that we cannot parse, and finding what we can parse but NegMAS cannot.

We parse with libyaml. NegMAS uses PyYAML's own parser, which is stricter about tabs and question marks.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

import yaml

from hani_catalog.formats.reading import LINE_END, Report
from hani_catalog.problems import Edit, Location
from hani_catalog.rules import files, structure

_COMMENT_OR_TABS = re.compile("#[^\r\n]*|(\t+)")
_OPENERS = (yaml.FlowSequenceStartToken, yaml.FlowMappingStartToken)
_CLOSERS = (yaml.FlowSequenceEndToken, yaml.FlowMappingEndToken)


def locate(report: Report, name: str, text: str, index: int) -> Location:
    before = LINE_END.split(text[:index])
    return report.locate(name, len(before), len(before[-1]) + 1)


def explain_character(report: Report, name: str, text: str) -> NoReturn:
    found = yaml.reader.Reader.NON_PRINTABLE.search(text)
    message = "There is a control character here. Remove it or, if the file is UTF-16, save it as UTF-8."
    report.fail(files.Encoding, locate(report, name, text, found.start() if found else 0), message)


def explain(report: Report, name: str, text: str, error: yaml.MarkedYAMLError) -> NoReturn:
    problem = error.problem or ""
    unclosed = "flow" in (error.context or "") or "end of stream" in problem or "expected ':'" in problem
    mark = (error.context_mark if unclosed else None) or error.problem_mark
    assert mark is not None
    lines = LINE_END.split(text)
    line = "".join(lines[mark.line : mark.line + 1])
    if "\n<<<<<<< " in "\n" + text:
        advice = "Resolve the merge conflict."
    elif text.startswith("{\\rtf"):
        advice = "This is rich text. Save the file as plain text."
    elif "\t" in line[: len(line) - len(line.lstrip(" \t-"))]:
        advice = "Indent with spaces, not tabs."
    elif "escape" in problem or "hexdecimal" in problem:
        advice = "A backslash is special inside double quotes. Use single quotes."
    elif re.search("[\xa0\u3000]", "".join(lines[max(mark.line - 1, 0) : mark.line + 1])):
        advice = "Replace the no-break or wide spaces here with ordinary ones."
    elif re.search(r"(?:^|[:,\[-])\s*[“„‘]", line):
        advice = "Use straight quotes; curly ones are ordinary letters in YAML."
    elif "expected ':'" in problem:
        advice = "Put a colon and a space after each key, and indent text that runs on from the line above."
    elif unclosed:
        advice = "Close the bracket or quote that opens here, and quote any item with a colon or a bracket in it."
    else:
        advice = "Check the indentation, and put quotes around text that has ': ' in it or starts with a symbol."
    report.fail(files.Syntax, report.locate(name, mark.line + 1, mark.column + 1), f"Bad YAML: {problem}. {advice}")


def warn_of_leniency(report: Report, name: str, text: str) -> None:
    if "\t" not in text and "?" not in text:
        return
    tabs: list[Edit] = []
    words: list[Edit] = []
    for edit in _repairs(text):
        (words if edit.text.strip() else tabs).append(edit)
    for edits, rule, message in (
        (tabs, structure.NegmasMisreads, "NegMAS cannot load a file with a tab here. Use spaces."),
        (words, structure.UnquotedWord, "NegMAS cannot load a tab in bare text, or a '?' in brackets. Add quotes."),
    ):
        if edits:
            report.add(rule, locate(report, name, text, edits[0].start), message, *edits)


def _repairs(text: str) -> Iterator[Edit]:
    done = depth = 0
    token: Any
    for token in yaml.scan(text, yaml.CBaseLoader):
        start, end = token.start_mark.index, token.end_mark.index
        depth += isinstance(token, _OPENERS) - isinstance(token, _CLOSERS)
        is_scalar = isinstance(token, yaml.ScalarToken)
        # A block scalar's first line is layout, like the gaps between tokens.
        header = LINE_END.search(text, start, end) if is_scalar and token.style in ("|", ">") else None
        for found in _COMMENT_OR_TABS.finditer(text, done, header.start() if header else start):
            if found[1]:
                yield Edit(*found.span(), " " * len(found[1]))
        if is_scalar and not token.style and ("\t" in text[start:end] or (depth and "?" in token.value)):
            yield Edit(start, end, json.dumps(token.value, ensure_ascii=False))
        done = max(done, end)
