"""The packaged catalogues translate every message in the source, and nothing else."""

import re
from collections import defaultdict
from functools import cache

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from hani_catalog.render.language import forms, placeholders
from hani_catalog.render.layout import PACKAGE

LANGUAGES = ["de", "es", "fr", "ja", "zh"]
KEYWORDS = {"_": None, "gettext": None, "gettextNodes": None, "translatable": None, "ngettext": (1, 2)}
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2", ".md": "jinja2", ".txt": "jinja2"}
CALL = re.compile(rf"\b({'|'.join(KEYWORDS)})\(")
TAG = re.compile("<[^>]*>")


@cache
def source_messages():
    """The files that use each message, by its English forms."""
    files = defaultdict(set)
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix not in EXTRACTORS or not CALL.search(path.read_text(encoding="utf-8")):
            continue
        for _, message, _, _ in extract_from_file(EXTRACTORS[path.suffix], path, KEYWORDS, options={"silent": "no"}):
            files[(message,) if isinstance(message, str) else message].add(path)
    return files


@cache
def entries(language):
    """Each entry's domain, English forms and translated forms. A fuzzy entry is not used, so it does not count."""
    found = []
    for path in sorted((PACKAGE / "templates" / "locale" / language).glob("*.po")):
        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
        assert "Model-made" in catalogue.header_comment
        for message in catalogue:
            english, texts = forms(message)
            if message.id and not message.fuzzy and all(texts):
                found.append((path.stem, tuple(english), tuple(texts)))
    return found


def test_every_shipped_language_is_checked():
    assert sorted(path.name for path in (PACKAGE / "templates" / "locale").iterdir()) == LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_is_missing_or_stale(language):
    translated = {english for _, english, _ in entries(language)}
    missing = sorted(source_messages().keys() - translated)
    stale = sorted(translated - source_messages().keys())
    assert {"missing": missing, "stale": stale} == {"missing": [], "stale": []}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_keeps_the_placeholders_and_tags(language):
    for _, english, texts in entries(language):
        for text in texts:
            # A singular may spell its number out.
            optional = {"n"} if len(texts) > 1 and text == texts[0] else set()
            assert placeholders(text) | optional == placeholders(english[-1]) | optional, text
            assert sorted(TAG.findall(text)) == sorted(TAG.findall(english[-1])), text


@pytest.mark.parametrize("language", LANGUAGES)
def test_domains_that_share_a_message_agree_on_it(language):
    first = {}
    for domain, english, texts in entries(language):
        assert first.setdefault(english[0], texts) == texts, f"{english[0]!r} in {domain}.po"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_scripts_messages_are_in_the_domain_that_its_name_starts_with(language):
    """A page is sent only that domain."""
    held = {(domain, english) for domain, english, _ in entries(language)}
    for english, paths in source_messages().items():
        for path in paths:
            if path.suffix == ".js":
                assert (path.stem.split("-")[0], english) in held, path.name
