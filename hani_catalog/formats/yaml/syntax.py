"""Explaining YAML that we cannot parse, and finding what we can parse but NegMAS cannot.

We parse with libyaml wherever PyYAML has it. NegMAS, and a browser, have PyYAML's own parser. That one gives the same
events, but refuses some tabs and question marks that libyaml lets pass.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

import yaml

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Edit, Location
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.support.text import LINE_END, encoding_of

LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader

_COMMENT_OR_TABS = re.compile("#[^\r\n]*|(\t+)")
_HASH_IN_TEXT = re.compile(r"[\w\[,] #\w")
_STRAY_MARK = re.compile(f"(?:^|{LINE_END.pattern})\ufeff")
_TAB = "NegMAS cannot load a file with a tab here. Use spaces."
_TAB_IN_TEXT = "NegMAS cannot load bare text with a tab in it. Add quotes, or use spaces."
_QUESTION_MARK = "NegMAS cannot load a bare '?' inside brackets or braces. Add quotes."
_OPENERS = (yaml.FlowSequenceStartToken, yaml.FlowMappingStartToken)
_CLOSERS = (yaml.FlowSequenceEndToken, yaml.FlowMappingEndToken)


def locate(report: Report, name: str, text: str, index: int) -> Location:
    before = LINE_END.split(text[:index])
    return report.locate(name, len(before), len(before[-1]) + 1)


def explain_character(report: Report, name: str, text: str) -> NoReturn:
    found = yaml.reader.Reader.NON_PRINTABLE.search(text)
    message = "There is a control character here. Remove it, and save the file as UTF-8."
    report.fail(files.Encoding, locate(report, name, text, found.start() if found else 0), message)


def refuse_stray_mark(report: Report, name: str, text: str) -> None:
    """Joining two files leaves a byte-order mark inside, which the two parsers read differently."""
    if "\ufeff" in text and (found := _STRAY_MARK.search(text)):
        message = "This line starts with an invisible byte-order mark. Remove it."
        report.fail(files.Encoding, locate(report, name, text, found.end() - 1), message)


def refuse_bad_escape(report: Report, name: str) -> NoReturn:
    advice = "A backslash is special inside double quotes. Use single quotes."
    report.fail(files.Syntax, report.locate(name), f"Bad YAML: found an invalid Unicode escape code. {advice}")


def explain(report: Report, name: str, text: str, error: yaml.MarkedYAMLError) -> NoReturn:
    problem = error.problem or ""
    unclosed = "flow" in (error.context or "") or "end of stream" in problem or "find expected ':'" in problem
    mark = (error.context_mark if unclosed else None) or error.problem_mark
    assert mark is not None
    if "nesting depth" in problem:  # libyaml looks ahead along a line, and may reach its own limit first.
        report.fail(files.OverLimit, report.locate(name, mark.line + 1), f"{limits.NESTING.refusal()} Nest less.")
    lines = LINE_END.split(text)
    line = "".join(lines[mark.line : mark.line + 1])
    if "\n<<<<<<< " in "\n" + text:
        advice = "Resolve the merge conflict."
    elif line.startswith("```"):
        advice = "Remove the lines of backticks; they belong to Markdown."
    elif text.startswith("{\\rtf"):
        advice = "This is rich text. Save the file as plain text."
    elif "\t" in line[: len(line) - len(line.lstrip(" \t-"))]:
        advice = "Indent with spaces, not tabs."
    elif r"'\t'" in problem:
        advice = "Use a space here, not a tab."
    elif "but got '?'" in problem:
        advice = "Put quotes around text that has a '?' in it."
    elif "escape" in problem or "hexdecimal" in problem:
        advice = "A backslash is special inside double quotes. Use single quotes."
    elif re.search("[\xa0\u3000]", "".join(lines[max(mark.line - 1, 0) : mark.line + 1])):
        advice = "Replace the no-break or wide spaces here with ordinary ones."
    elif re.search(r"(?:^|[:,\[-])\s*[“„‘]", line):
        advice = "Use straight quotes; curly ones are ordinary letters in YAML."
    elif any(_HASH_IN_TEXT.search(near) for near in lines[max(mark.line - 1, 0) : mark.line + 1]):
        advice = "A '#' after a space starts a comment. Put quotes around text that has one in it."
    elif "find expected ':'" in problem:
        advice = "Put a colon and a space after each key, and indent text that runs on from the line above."
    elif unclosed:
        advice = "Close the bracket or quote that opens here, and quote any item with a colon or a bracket in it."
    else:
        advice = "Check the indentation, and put quotes around text that has ': ' in it or starts with a symbol."
    report.fail(files.Syntax, report.locate(name, mark.line + 1, mark.column + 1), f"Bad YAML: {problem}. {advice}")


def warn_of_encoding(report: Report, name: str) -> None:
    """NegMAS opens every file as UTF-8. The repair changes no character: a repaired file is saved as UTF-8."""
    encoding = encoding_of(report.content(name)).upper()
    if not encoding.startswith("UTF-8"):
        message = f"NegMAS cannot load a file in {encoding}. Save it as UTF-8."
        report.add(structure.NegmasMisreads, report.locate(name), message, Edit(0, 0, ""))


def warn_of_leniency(report: Report, name: str, text: str) -> None:
    if "\t" not in text and "?" not in text:
        return
    by_message: dict[str, list[Edit]] = {}
    for message, edit in _repairs(text):
        by_message.setdefault(message, []).append(edit)
    for message, edits in by_message.items():
        rule = structure.NegmasMisreads if message is _TAB else structure.UnquotedWord
        report.add(rule, locate(report, name, text, edits[0].start), message, *edits)


def _repairs(text: str) -> Iterator[tuple[str, Edit]]:
    done = depth = 0
    token: Any
    for token in yaml.scan(text, LOADER):
        start, end = token.start_mark.index, token.end_mark.index
        if isinstance(token, _OPENERS):
            depth += 1
        elif isinstance(token, _CLOSERS):
            depth -= 1
        is_scalar = isinstance(token, yaml.ScalarToken)
        # A block scalar's first line is layout, like the gaps between tokens.
        header = LINE_END.search(text, start, end) if is_scalar and token.style in ("|", ">") else None
        for found in _COMMENT_OR_TABS.finditer(text, done, header.start() if header else start):
            if found[1]:
                yield _TAB, Edit(*found.span(), " " * len(found[1]))
        if is_scalar and not token.style and ("\t" in text[start:end] or (depth and "?" in token.value)):
            message = _TAB_IN_TEXT if "\t" in text[start:end] else _QUESTION_MARK
            yield message, Edit(start, end, json.dumps(token.value, ensure_ascii=False))
        done = max(done, end)
