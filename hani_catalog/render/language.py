"""What a player reads, in the scenario's language: messages, plurals, numbers and lists.

Messages are whole English sentences with `{named}` placeholders. Their translations are gettext catalogues in
`templates/locale/LANGUAGE/DOMAIN.po`. English needs no catalogue, and never imports Babel.
"""

import gettext
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any, Literal

from markupsafe import Markup, escape

from hani_catalog.model import Info, Issue, Value
from hani_catalog.render.layout import PACKAGE, TemplateError
from hani_catalog.support import names, numbers

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog, Message

Translation = str | dict[str, str]
"""A message's text or, if it has a plural, its text for each of the language's plural categories, such as "one"."""

_ENGLISH_NUMBER = re.compile(r"(\d+(?:,\d{3})*)(?:\.(\d+))?(%?)")
_TOO_MANY_PLURALS = re.compile(r"nplurals\s*=\s*\d\d", re.IGNORECASE)
_NO_SPACES = ("ja", "zh")


@dataclass(frozen=True, eq=False)
class Language:
    """How to word things for one scenario's players. Get one from `language_for`."""

    tag: str = "en"
    """The language of the messages, for `lang`."""
    story_tag: str = "en"
    """The language of the scenario's own words. It differs from `tag` if there is no catalogue for it."""
    locale: "Locale | None" = None
    """None for English."""
    domains: Mapping[str, Mapping[str, Translation]] = field(default_factory=dict)

    @property
    def note(self) -> str:
        """Why the messages are not in the scenario's language, or nothing if they are."""
        if self.tag == self.story_tag:
            return ""
        return f"The instructions are in English, because there is no translation into “{self.story_tag}”."

    @property
    def direction(self) -> str:
        return self.locale.text_direction if self.locale else "ltr"

    def gettext(self, message: str, /, **values: object) -> str:
        """A message with its placeholders filled. If the message is `Markup`, the values are escaped."""
        found = self._translation(message)
        return _filled(message, found if isinstance(found, str) else message, values)

    def ngettext(self, singular: str, plural: str, n: float, /, **values: object) -> str:
        """The form of a message that suits the number `n`, which fills `{n}` unless the values do."""
        forms = self._translation(singular)
        if self.locale and isinstance(forms, dict):
            text = forms.get(self.locale.plural_form(int(n) if n == int(n) else n), forms["other"])
        else:
            text = singular if n == 1 else plural
        return _filled(singular, text, {"n": self.figure(n), **values})

    def _translation(self, message: str) -> Translation | None:
        for translations in self.domains.values():
            if message in translations:
                return translations[message]
        return None

    def for_scripts(self, domain: str) -> dict[str, Any]:
        """What `setLanguage` in language.js needs for the scripts whose messages are in this domain."""
        return {"tag": self.tag if self.locale else "en", "messages": self.domains.get(domain, {})}

    def number(self, english: str) -> str:
        """Text such as "1,234.5" or "12%", with this language's separators. No digit changes."""
        return _localised(english, self) if self.locale else english

    def figure(self, value: float | None, digits: int = 3) -> str:
        return self.number(numbers.figure(value, digits))

    def in_full(self, points: float) -> str:
        return self.number(numbers.in_full(points))

    def percent_in_full(self, share: float) -> str:
        return self.number(numbers.in_full(round(share * 100, 10)) + "%")

    def fixed(self, value: float, digits: int) -> str:
        return self.number(numbers.fixed(value, digits))

    def percent(self, share: float | None) -> str:
        return self.number(numbers.percent(share))

    def whole_percent(self, share: float) -> str:
        return self.number(numbers.whole_percent(share))

    def magnitude(self, count: int) -> str:
        return self.number(numbers.magnitude(count))

    def label(self, info: Info, issue: Issue, value: Value) -> str:
        """`Info.label`, with this language's separators in a number. Words that the author wrote stay as they are."""
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not self.locale or not is_number or value in info.value_labels.get(issue.name, {}):
            return info.label(issue, value)
        pattern = info.pattern(issue)
        if not pattern:
            return self.number(info.label(issue, value))
        pieces = []
        for words, placeholder, specification, _ in Formatter().parse(pattern):
            pieces.append(words)
            if placeholder is not None:
                pieces.append(self.number(format(value, specification or "")))
        return "".join(pieces)

    def listing(self, words: Sequence[str], conjunction: Literal["and", "or"] = "and", most: int = 8) -> str:
        """Words as a list in a sentence, cut short after `most`."""
        if not self.locale:
            return names.listing(words, conjunction, most)
        from babel.lists import format_list

        if len(words) > most:
            words = [*words[: most - 1], self.ngettext("{n} more", "{n} more", len(words) - most + 1)]
        return format_list(words, "or" if conjunction == "or" else "standard", self.locale)

    @property
    def space(self) -> str:
        """What stands between two sentences."""
        return "" if self.locale and self.locale.language in _NO_SPACES else " "

    def paragraph(self, sentences: Iterable[str]) -> str:
        """Sentences one after another."""
        return self.space.join(filter(None, sentences))


ENGLISH = Language()


def translatable(message: str) -> str:
    """Marks a message for extraction where it stands in a table, to be translated later."""
    return message


def _filled(message: str, text: str, values: Mapping[str, object]) -> str:
    if not isinstance(message, Markup):
        return text.format_map(values)
    # Several times quicker than Markup.format.
    return Markup(text.format_map({name: escape(value) for name, value in values.items()}))


@lru_cache(maxsize=8192)
def _localised(english: str, language: Language) -> str:
    from babel.numbers import format_decimal, format_percent, get_decimal_symbol

    def localise(match: re.Match[str]) -> str:
        text, decimals, percent_sign = match.groups()
        if "," in text:
            text = format_decimal(int(text.replace(",", "")), locale=language.locale)
        if decimals:
            text += get_decimal_symbol(language.locale) + decimals
        if percent_sign:
            return format_percent(0, locale=language.locale).replace("0", text)
        return text

    return _ENGLISH_NUMBER.sub(localise, english)


@cache
def language_for(tag: str, templates: Path | None = None) -> Language:
    """The language with a tag such as "es" or "es-MX", or English with a note if it has no catalogue.

    `templates` is a site's folder of replaced templates. The catalogues in its `locale/` come before the packaged ones.
    """
    subtags = re.findall("[A-Za-z0-9]+", tag) or ["en"]
    tag = "-".join(subtags)
    if subtags[0].lower() == "en":
        return ENGLISH if tag == "en" else Language(tag, tag)
    lineage = ["-".join(subtags[:length]).lower() for length in range(len(subtags), 0, -1)]
    paths = list(_catalogue_paths(lineage, templates))
    if not paths:
        return Language("en", tag)

    locale = _locale(lineage, paths[0])
    domains: dict[str, dict[str, Translation]] = {}
    preferred: dict[str, Translation] = {}
    for path in paths:
        for message, translation in _read(path, locale).items():
            domains.setdefault(path.stem, {})[message] = preferred.setdefault(message, translation)
    return Language(tag, tag, locale, domains)


def _catalogue_paths(lineage: Sequence[str], templates: Path | None) -> Iterator[Path]:
    """The site's catalogues before the packaged ones, and a region's before its language's."""
    for root in filter(None, [templates, PACKAGE / "templates"]):
        paths = sorted(root.glob("locale/*/*.po"))
        for tag in lineage:
            yield from (path for path in paths if path.parent.name.lower().replace("_", "-") == tag)


def _locale(lineage: Sequence[str], catalogue: Path) -> "Locale":
    """The rules for numbers, lists and plurals of the most specific tag that Babel knows."""
    from babel import Locale, UnknownLocaleError

    for tag in lineage:
        try:
            return Locale.parse(tag, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    raise TemplateError(f"{catalogue.parent} is not named after a language that Babel knows, such as pt or pt-BR.")


def _read(path: Path, locale: "Locale") -> dict[str, Translation]:
    """A catalogue's finished translations, by their English text."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise TemplateError(f"{path} cannot be read: {error}") from None
    return _parsed(text, path, locale)


@lru_cache(maxsize=64)  # A live preview reads every catalogue again in each build.
def _parsed(text: str, path: Path, locale: "Locale") -> dict[str, Translation]:
    from babel.messages.pofile import PoFileError, read_po

    try:
        if _TOO_MANY_PLURALS.search(text):
            raise ValueError("no language has so many plural forms.")
        catalogue = read_po(io.StringIO(text), locale, abort_invalid=True)
        form_of_category = _plural_forms(catalogue, locale)
    except PoFileError as error:
        reason = str(error).removesuffix(f" on {error.lineno}")  # Babel counts lines from 0.
        raise TemplateError(f"{path}, line {error.lineno + 1}, cannot be read: {reason}") from None
    except (ValueError, ArithmeticError) as error:
        raise TemplateError(f"{path} cannot be read: {error}") from None

    translations: dict[str, Translation] = {}
    for message in catalogue:
        english, texts = forms(message)
        if not message.id or message.fuzzy or not all(texts):
            continue
        _check_placeholders(english, texts, f"{path}, line {message.lineno}")
        if message.pluralizable:
            translations[english[0]] = {category: texts[form] for category, form in form_of_category.items()}
        else:
            translations[english[0]] = texts[0]
    return translations


def forms(message: "Message") -> tuple[list[str], list[str]]:
    """A message's English texts and its translated ones. There are several of each if it has a plural."""
    english = [message.id] if isinstance(message.id, str) else list(message.id)
    translated = [message.string] if isinstance(message.string, str) else list(message.string or [""])
    return english, translated


def _plural_forms(catalogue: "Catalog", locale: "Locale") -> dict[str, int]:
    """Which numbered form serves each plural category. Browsers go by categories, and so do fractions."""
    form_of_number = gettext.c2py(catalogue.plural_expr)
    last = catalogue.num_plurals - 1
    found = {"other": last}
    for n in range(120, -1, -1):
        found[locale.plural_form(n)] = min(max(form_of_number(n), 0), last)
    return found


def _check_placeholders(english: Sequence[str], texts: Sequence[str], where: str) -> None:
    known = placeholders(" ".join(english))
    for text in texts:
        try:
            unknown = placeholders(text) - known
        except ValueError as error:
            raise TemplateError(f"{where}: a brace is not closed, or not opened ({error}).") from None
        if unknown:
            raise TemplateError(f"{where}: {{{min(unknown)}}} is not in the English message.")


def placeholders(text: str) -> set[str]:
    """What stands in each pair of braces. A conversion or a format counts too, since it could fail on the value."""
    found = set()
    for _, name, specification, conversion in Formatter().parse(text):
        if name is None:
            continue
        if conversion:
            name += f"!{conversion}"
        if specification:
            name += f":{specification}"
        found.add(name)
    return found
