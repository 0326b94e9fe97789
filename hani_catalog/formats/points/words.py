"""The words by which people label the parts of a points table, in any letter case and with any punctuation.

A table is read by its shape. These words only save a question, or turn a warning into an error.
"""

import re
import unicodedata
from functools import cached_property

from hani_catalog.support.names import fold

_LONGEST = 60
_DIGITS = re.compile(r"\d[\d.,]*")


class Words:
    """Some labels that mean the same, as a pattern for their folded form."""

    def __init__(self, *patterns: str) -> None:
        self.pattern = "|".join(patterns)

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    def __contains__(self, text: str) -> bool:
        # An apostrophe in front says that a name is only a name.
        if text.startswith("'") or len(text) > _LONGEST:
            return False
        return self._compiled.fullmatch(fold(text)) is not None


ISSUE = Words(
    "(negotiation)?issues?(name)?", "topics?", "items?", "thema|tema|thème|sujet|enjeu|asunto|questão|onderwerp"
)
OPTION = Words(
    "(option|value|level|alternative|choice|outcome)s?(name)?", "opción|opção|opzione|optie|wert|valeur|valor"
)
POINTS = Words("points?|pts|scores?|payoffs?|utility|utilities|punkte|puntos|pontos|punti|punten")
CAPTION = Words(POINTS.pattern, "sheet|role|confidential|private")
"""Beside each role's name in a title, such a word is no part of the name."""
REMARKS = Words("(teachers?)?(note|comment|remark|description|explanation|detail|rationale)s?", "notizen|notas")
_NUMBERING = Words("(issue|option|item)?(no|nr|num|number|id|code)|row|index")
WEIGHTS = Words("(issue)?weights?|importance", "gewicht(ung)?|poids|peso")

_FALLBACK = "batna|reserv(ed|ation)(value|point|price|utility)s?"
_NO_DEAL = (
    "(if)?no(deal|agreement)(is)?(reached)?|walkaway|impasse|keineeinigung|geenakkoord|sinacuerdo|semacordo"
    "|(pasd|sans)accord|nessunaccordo"
)
FALLBACK = Words(f"({_FALLBACK})(values?|points?|scores?)?")
"""Unlike `Walk away`, these could not be the name of an option."""
NO_DEAL = Words(f"({_FALLBACK}|{_NO_DEAL})+(values?|points?|scores?|payoffs?)?")
NONE = Words("none")

TOTAL = Words(
    "(grand|sub|issue|joint)?(total|sum)s?(points?|scores?|possible|value)*",
    "(max|maximum|min|minimum|best|worst|total)(possible|total|points?|scores?)+",
    "summe|gesamt|gesamtpunkte|insgesamt|somme|suma|soma|somma|totale|totaal|итого|合計|合计|总计",
)
"""Wherever it stands, such a word is more likely to head a total than to be a name."""
SUMMARY = Words("max|maximum|min|minimum|best|worst|range|average|mean")
"""Such a word labels a total where a row has no other label, but is a good name for an option."""
JOINT = Words("(joint|combined)(points?|scores?|value|gains?)?|difference|diff|average|mean|rank(ing)?")
"""Such a word heads a column that is worked out from those of the parties."""
_LABELS = Words(*(words.pattern for words in (POINTS, REMARKS, WEIGHTS, NO_DEAL, TOTAL, SUMMARY, JOINT)))
"""The writer guards a name that is one of these. Tables that it has written hold any other word unguarded, so
a new word belongs in the lists below, which never make a row or a column into something else unasked."""

AMOUNTS = Words(
    OPTION.pattern,
    POINTS.pattern,
    "(amount|cost|price|quantity|unit|dollar|euro)s?|usd|eur|gbp|betrag|kosten|preis|menge|montant|coût|prix|importe",
    "cantidad|coste|costo|precio|monto|importo|prezzo|bedrag|waarde|preço|金額|金额|価格|价格|сумма|цена",
)
"""Such a word heads a column of numbers, and is an unlikely name for a party."""
SHARES = Words(
    "(issue|relative)?(weight(ing)?s?|importance|priority)(percent|factor)?|(max(imum)?|total)(pts|available)",
    "wichtigkeit|priorität|pondération|priorité|ponderación|importancia|prioridad|importanza|weging",
    "relevanz|relevance|relevancia|重み|重要度|ウェイト|权重|重要性|вес",
)
"""Like `WEIGHTS`, for a row."""
_NEGATION = "no|not|without|kein|keine|keiner|ohne|sin|sem|não|sans|pas|aucun|absence|senza|nessun|geen|zonder|без"
_DEAL = "deal|agreement|settlement|einigung|acuerdo|trato|acordo|accordo?|akkoord|сделки|соглашения"
_NO_DEAL_PHRASE = re.compile(
    rf"\b(({_NEGATION}) (\w+ ){{0,4}}({_DEAL})|walk(s|ing)? ?away|batna|impasse|fall ?back|outside option"
    r"|best alternative|disagreement|reserv(ed|ation) (value|point|price|utility)s?|nichteinigung)\b"
    r"|合意(なし|しな|できな)|不成立|決裂|[未无不]达成|无协议"
)


def speaks_of_no_deal(text: str) -> bool:
    """Whether a longer label has such words in it, as `Points if there is no deal` has."""
    if text.startswith("'") or len(text) > 2 * _LONGEST:
        return False
    plain = re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", text).casefold())
    return _NO_DEAL_PHRASE.search(plain) is not None


def is_numbering(heading: str) -> bool:
    """Whether a heading is that of a column that numbers the rows."""
    return heading == "#" or heading in _NUMBERING


def have_same_unit(first: str, second: str) -> bool:
    """Whether two options differ only in their numbers, as `€100` and `€200` do."""
    unit = unit_of(first)
    return unit not in ("", "0") and unit == unit_of(second)


def unit_of(option: str) -> str:
    """The same text for `1 week` and `12 weeks`, and nothing for an option without a number."""
    unit, n_numbers = _DIGITS.subn("0", option.casefold())
    return unit.removesuffix("s") if n_numbers else ""


def issue_key(name: str) -> str:
    """What is left of an issue's name however it is typed from one row to the next."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(plain.split()).rstrip(".:")


def is_label(text: str) -> bool:
    """Whether a name would be taken for a label, if it stood in the wrong place."""
    return text in _LABELS
