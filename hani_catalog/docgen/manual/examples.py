"""A page's examples, put through the real reader."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Problem, Severity
from hani_catalog.model import Floats, Issue
from hani_catalog.pipeline.examine import Examined, examine
from hani_catalog.support.names import quote

DEFAULT_ISSUE = "{name: x, type: ContinuousIssue, values: [0, 10]}"

_EXAMPLE = re.compile(
    r"^(?:<!-- manual: (?P<directive>(?!table)\w+) ?(?P<argument>[^\n]*) -->\n)?"
    r'(?P<fence>```(?P<language>\w*)(?: title="(?P<title>[^"]+)")?[^\n]*\n(?P<code>.*?)^```)$',
    re.MULTILINE | re.DOTALL,
)


class Stale(Exception):
    """An example does not do what its page says."""


@dataclass(frozen=True)
class Example:
    """A code block, with the directive on the line before it."""

    start: int
    end: int
    directive: str
    argument: str
    fence: str
    language: str
    title: str
    code: str
    earlier: Mapping[str, str]
    """The correct files that the page has shown so far, by title."""

    def files(self) -> dict[str, str]:
        """The scenario folder that the example stands for."""
        if self.directive == "plot":
            party = f"type: LinearAdditiveUtilityFunction\nweights: [1]\nvalues:\n  -\n{indent(self.code, '    ')}"
            return folder_around(f"- {self.argument or DEFAULT_ISSUE}", party)
        return {**self.earlier, self.title: self._patched() if self.language == "diff" else self.code}

    def scores(self) -> tuple[Issue, Floats]:
        """The issue of a plot, and the value function's score for each of its values."""
        examined = self._examined()
        faults = [problem.message for problem in examined.problems if problem.severity is not Severity.NOTE]
        if faults or not examined.analysis or not (parts := examined.analysis.scenario.parts[0]):
            raise Stale(" ".join(faults))
        return examined.analysis.scenario.issues[0], parts.scores[0]

    def problems(self) -> list[Problem]:
        """What `check` finds, which must be the rule that the example illustrates and no other."""
        problems = self._examined().problems
        if (rules := {problem.rule for problem in problems}) != {self.argument}:
            raise Stale(f"It raises {', '.join(sorted(rules)) or 'nothing'}.")
        return problems

    def _examined(self) -> Examined:
        contents = {name: text.encode() for name, text in sorted(self.files().items())}
        return examine(Folder("Example", Path(), contents))

    def _patched(self) -> str:
        lines = self.code.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != dropped) for dropped in "+-")
        if self.earlier.get(self.title, "").count(old) != 1:
            raise Stale(f"Its old lines do not occur exactly once in {quote(self.title)}.")
        return self.earlier[self.title].replace(old, new)


def examples(page: str) -> Iterator[Example]:
    """Every code block of a page, in order."""
    shown: dict[str, str] = {}
    for found in _EXAMPLE.finditer(page):
        example = Example(found.start(), found.end(), **found.groupdict(""), earlier=dict(shown))
        if example.language == "yaml" and example.title and not example.directive:
            shown[example.title] = example.code
        yield example


def folder_around(issues: str, party: str = "") -> dict[str, str]:
    """The least that makes a scenario of a list of issues, and of one party if it is given."""
    indifferent = "type: ConstUtilityFunction\nvalue: 1.0\n"
    return {
        "Example.yml": f"type: CartesianOutcomeSpace\nissues:\n{indent(issues, '  ')}",
        "first.yml": f"name: first\nreserved_value: 0.0\n{party or indifferent}",
        "second.yml": f"name: second\nreserved_value: 0.0\n{indifferent}",
    }
