"""BibTeX for a scenario or a set, from what its metadata says. No author, year or venue is made up."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from hani_catalog.model import Scenario
from hani_catalog.pipeline.set_file import Member, set_hash
from hani_catalog.render.text import folded, is_web_address, latex
from hani_catalog.support.cache import digest

_NOT_IN_A_KEY = re.compile("[^a-z0-9]+")
_NOT_ONE_PERSON = re.compile(r"\band\b|,.*,|,$|^,|^the |^others$", re.IGNORECASE)


def scenario_entry(scenario: Scenario, content_hash: str | None) -> str:
    """The entry of a scenario that has been through `publishing.public_scenario`."""
    info = scenario.info
    stem = _NOT_IN_A_KEY.sub("-", folded(scenario.id)).strip("-") or "scenario"
    key = f"{stem}-{digest(scenario.id, content_hash or '')[:6]}"

    kind = f"Negotiation scenario {scenario.id}"
    if content_hash:
        kind += f", content hash {content_hash}"
    notes = []
    if info.source and not is_web_address(info.source):
        notes.append(f"Source: {info.source}")
    # A citation that is BibTeX already is shown as it is, beside this entry.
    if info.citation and not info.citation.lstrip().startswith("@"):
        notes.append(f"Cite as: {info.citation}")

    fields = {
        "author": " and ".join(_author(name) for name in info.authors),
        # Without an author, a style sorts and labels by this.
        "key": "" if info.authors else _text(scenario.title),
        "title": "{" + _text(scenario.title) + "}",
        "howpublished": _text(kind),
        "url": quote(info.source, safe="%/:?#[]@!$&'()*+,;=") if is_web_address(info.source) else "",
        "note": _text(". ".join(note.strip().rstrip(".") for note in notes)),
    }
    return _entry(key, fields)


def credit(scenario: Scenario, content_hash: str | None) -> str:
    """A scenario's entry if its metadata names anyone or anything to cite, or else nothing."""
    info = scenario.info
    if info.authors or info.source or info.citation:
        return scenario_entry(scenario, content_hash)
    return ""


def set_entries(members: list[Member], credits: Iterable[str]) -> str:
    """The set's entry, and after it its members' credits. `bibtex` in selection.js gives the same text."""
    hash = set_hash(member.hash for member in members)
    noun = "scenario" if len(members) == 1 else "scenarios"
    fields = {
        "key": f"Set {hash}",
        "title": f"A set of {len(members)} negotiation {noun}",
        "howpublished": f"Set file for hani-catalog, set hash {hash}",
    }
    return "\n".join([_entry(f"set-{hash}", fields), *sorted(filter(None, credits))])


def _entry(key: str, fields: Mapping[str, str]) -> str:
    lines = [f"  {name} = {{{value}}},\n" for name, value in fields.items() if value]
    return f"@misc{{{key},\n{''.join(lines)}}}\n"


def _author(name: str) -> str:
    """Braces keep BibTeX from splitting what is not one person's name."""
    last_word = name.rpartition(" ")[2]
    if _NOT_ONE_PERSON.search(name.strip()) or last_word.islower():
        return "{" + _text(name) + "}"
    return _text(name)


def _text(text: str) -> str:
    escaped = latex(" ".join(text.split())).removeprefix("{").removesuffix("}")
    # BibTeX counts a brace even after a backslash.
    return escaped.replace(r"\{", r"\textbraceleft{}").replace(r"\}", r"\textbraceright{}")
