"""The words by which a scenario is found, in the site's search and in the index's own box.

Every function takes a scenario that has been through `publishing.public_scenario`. Briefs and hints are left out
even where they are published, so that a search never shows a student the other side's.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import islice

from hani_catalog.model import Info, Issue, Scenario
from hani_catalog.render.text import folded
from hani_catalog.support.markdown import parser

MOST_QUOTED = 3_000
"""The most characters that are indexed as sentences. Beyond them, only the distinct words are."""
MOST_WORDS = 2_000
MOST_NAMES = 1_000
MOST_AMOUNTS = 30
"""An issue with more numbers than this is a scale, and nobody remembers one of its values."""

_NAME_MARK = "␟"
"""Goes before each name in the last line of `searchable`. search.js takes that line off and splits it."""
_APOSTROPHES = str.maketrans("‘’ʼ", "'''")
_QUOTATION_MARKS = re.compile('["“”„«»「」]')
_WORD = re.compile(r"\w{2,}")
# Unless a site says otherwise, Material starts a word only after a space or a hyphen.
_WORD_THAT_SEARCH_SEES = re.compile(r"(?<![^\s-])\w+")


@dataclass(frozen=True)
class Passage:
    """A line that a search result can quote."""

    text: str
    label: str = ""
    """A prefix such as "Tags". The index's box ignores it, since every scenario would match."""

    def __str__(self) -> str:
        line = f"{self.label}: {self.text}" if self.label else self.text
        return " ".join(line.split())


def search_form(text: str) -> str:
    """Text without case, accents or curly apostrophes. `searchForm` in query.js gives the same."""
    return folded(text).translate(_APOSTROPHES)


def query_words(query: str) -> list[str]:
    """The words typed in the index's box, without quotation marks. `queryWords` in query.js gives the same."""
    words = _QUOTATION_MARKS.sub(" ", search_form(query)).split()
    return [word.strip("'") for word in words if word.strip("'")]


def names_in(scenario: Scenario) -> list[str]:
    """What its parties, issues and values are called. A query that is one of these ranks the scenario high."""
    names = [party.name for party in scenario.parties]
    names += [issue.name for issue in scenario.issues]
    for issue in scenario.issues:
        names += _value_names(issue, scenario.info)
    on_one_line = (" ".join(name.split()) for name in names)
    return list(dict.fromkeys(on_one_line))[:MOST_NAMES]


def filter_text(scenario: Scenario, content_hash: str | None, space_hash: str) -> str:
    """What the index's box looks in: each word once, in its search form."""
    texts = [space_hash, scenario.title]
    texts += [passage.text for passage in _passages(scenario, content_hash)]
    words = dict.fromkeys(search_form(" ".join(texts)).split())
    return " ".join(list(words)[:MOST_WORDS])


def searchable(scenario: Scenario, content_hash: str | None) -> str:
    """What the site's search indexes: a passage on each line, and last the names."""
    lines = [str(passage) for passage in _passages(scenario, content_hash)]
    quoted = []
    room = MOST_QUOTED
    for line in lines:
        if len(line) <= room:
            quoted.append(line)
            room -= len(line)
    missed = _missed_words(wanted=[scenario.title, *lines], indexed=[scenario.title, *quoted])
    if missed:
        quoted.append(str(Passage(" ".join(missed), label="Also")))
    named = dict.fromkeys([*names_in(scenario), *_amounts(scenario)])
    names = "".join(_NAME_MARK + name for name in islice(named, MOST_NAMES))
    return "\n".join([*quoted, names])


def searchable_story(markdown: str) -> str:
    """What the site's search indexes of a category's description."""
    return "\n".join(_paragraphs(markdown))


def as_html(searchable: str) -> str:
    """A paragraph for each line, since a result quotes the paragraphs that match. The title comes from the page."""
    return "".join(f"<p>{escape(line)}</p>" for line in searchable.split("\n"))


def _passages(scenario: Scenario, content_hash: str | None) -> list[Passage]:
    """Names come before the story, which may be long enough to use up the room."""
    info = scenario.info
    folder = scenario.id.rpartition("/")[2]
    passages = [
        Passage(info.short_description),
        Passage(" · ".join(dict.fromkeys([folder, scenario.id])), label="Folder"),
        Passage(content_hash or "", label="Hash"),
        Passage(", ".join(info.tags), label="Tags"),
        Passage(", ".join(party.name for party in scenario.parties), label="Parties"),
    ]
    passages += [Passage(_issue_line(issue, info)) for issue in scenario.issues]
    passages += [Passage(paragraph) for paragraph in _paragraphs(info.long_description)]
    passages += [Passage(description) for description in info.issue_descriptions.values()]
    passages.append(Passage(", ".join(info.authors), label="Authors"))
    return [passage for passage in passages if passage.text]


def _issue_line(issue: Issue, info: Info) -> str:
    names = _value_names(issue, info)
    return f"{issue.name}: {', '.join(names)}" if names else issue.name


def _value_names(issue: Issue, info: Info) -> list[str]:
    """The values' labels, and the values that are words. Nobody looks for a scenario by a bare number."""
    names = list(info.value_labels.get(issue.name, {}).values())
    if not issue.is_numeric:
        names += [value for value in issue.values if isinstance(value, str) and not value.isdecimal()]
    return list(dict.fromkeys(names))


def _amounts(scenario: Scenario) -> Iterator[str]:
    """The numbers that a page shows with a unit, such as "In 4 weeks". Only the whole label finds one."""
    info = scenario.info
    for issue in scenario.issues:
        if issue.name in info.issue_format and len(issue.values) <= MOST_AMOUNTS:
            for value in issue.values:
                yield " ".join(info.label(issue, value).split())


def _paragraphs(markdown: str) -> Iterator[str]:
    """A story as it reads, without its markup."""
    if not markdown:
        return
    for block in parser().parse(markdown):
        if block.children:
            pieces = [" " if token.type.endswith("break") else token.content for token in block.children]
            yield "".join(pieces)
        elif block.content:
            yield " ".join(block.content.split())


def _missed_words(wanted: list[str], indexed: list[str]) -> list[str]:
    """Words that search would not find: those after a bracket or a slash, unaccented ones, and those left out."""
    seen = set(_WORD_THAT_SEARCH_SEES.findall(" ".join(indexed).lower()))
    text = " ".join(wanted)
    words = dict.fromkeys(_WORD.findall(f"{text.lower()} {search_form(text)}"))
    missed = [word for word in words if word not in seen and not word.isdecimal()]
    return missed[:MOST_WORDS]
