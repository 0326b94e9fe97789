"""The columns that say whether there was a deal, such as "Did you reach an agreement?" or "Outcome"."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum

from hani_catalog.results.tables import words
from hani_catalog.results.tables.headings import Table

_MOST_ANSWERS = 8
"""A column with more different texts than this holds remarks, and not the answers to a closed question."""
_MOST_REMARKS = 500
_REACHING_A_DEAL = re.compile(rf" (?:{words.REACH.pattern}) (?:an? |un |the )?(?:{words.DEAL.pattern}|sale|terms) ")


class Trust(Enum):
    """What follows when a column says no deal, in a row that has terms."""

    DECIDES = "there was no deal"
    ASKS = "the row is named"
    MENTIONED = "the terms stand, and the summary points the column out"


@dataclass(frozen=True)
class DealColumn:
    """A column that may say whether there was a deal."""

    column: int
    answers: dict[str, bool | None]
    """Whether each of its texts means that there was one. None for a text that does not say."""
    trust: Trust


class Yes(Enum):
    """What a yes under some heading says about the deal."""

    DEAL = "deal"
    NO_DEAL = "no deal"
    UNCLEAR = "the heading speaks of a deal, but may ask something else about it"
    UNRELATED = "it asks for an opinion, or how people negotiated"
    UNKNOWN = "unknown"


def chosen_deal_column(table: Table, column: int) -> DealColumn:
    """A column that the user says has the answer. In one of only ticks, a blank is the other answer."""
    is_inverted = _meaning_of_yes(table.headings[column]) is Yes.NO_DEAL
    answers = _answers(set(table.texts(column)), is_inverted)
    if set(answers.values()) == {True}:
        answers[""] = False
    return DealColumn(column, answers, Trust.DECIDES)


def deal_column(table: Table, column: int, first_issue: int) -> DealColumn | None:
    """What a column says about the deal, or None if it says nothing."""
    texts = set(table.texts(column))
    if not texts or len(texts) > _MOST_REMARKS:
        return None
    outright = {text: words.deal_or_none(text) for text in texts}
    if len(texts) <= _MOST_ANSWERS and (found := _closed_question(table, column, first_issue, outright)):
        return found
    return DealColumn(column, outright, Trust.ASKS) if False in outright.values() else None


def _closed_question(
    table: Table, column: int, first_issue: int, outright: dict[str, bool | None]
) -> DealColumn | None:
    heading = table.headings[column]
    meaning = _meaning_of_yes(heading)
    answers = _answers(outright, is_inverted=meaning is Yes.NO_DEAL)
    said = set(answers.values())
    are_numbers = all(map(str.isdecimal, answers))

    is_coded = set(answers) == {"1", "2"} and words.DEAL.occur_in(heading) and words.words(heading) != " deal "
    if is_coded and meaning is not Yes.UNRELATED:
        return DealColumn(column, {"1": True, "2": False}, Trust.ASKS)  # A survey's codes for yes and no.
    if meaning in (Yes.DEAL, Yes.NO_DEAL):
        if said == {True} and meaning is Yes.DEAL and not are_numbers:
            return DealColumn(column, answers | {"": False}, Trust.ASKS)  # A box that some did not tick.
        if (said != {None} or _is_question(heading)) and not (are_numbers and None in said):
            return DealColumn(column, answers, Trust.DECIDES)
    if set(outright.values()) == {True, False}:
        return DealColumn(column, outright, Trust.DECIDES)
    if meaning is Yes.UNRELATED:
        return None

    if None in said:
        if meaning is Yes.UNKNOWN or are_numbers:
            return None
        answers = _endings(answers)
    where_blank = {answers.get(texts[column]) for texts in table.rows.values() if not texts[first_issue]}
    if True in where_blank:
        return None  # A row without terms says yes, so the question is about something else.
    if meaning is not Yes.UNKNOWN or False in outright.values():
        return DealColumn(column, answers, Trust.ASKS)
    if are_numbers:
        return None
    # A form asks whether there was a deal just before it asks for the terms.
    follows_terms = where_blank == {False} and True in said
    is_gate = column == first_issue - 1 and (follows_terms or _is_question(heading))
    return DealColumn(column, answers, Trust.ASKS if is_gate else Trust.MENTIONED)


def _meaning_of_yes(heading: str) -> Yes:
    if words.UNRELATED.occur_in(heading):
        return Yes.UNRELATED
    question = words.EITHER_WAY.removed_from(heading)
    is_negated = words.NEGATION.occur_in(question)
    if words.NO_DEAL.occur_in(question):
        is_clear = not is_negated and words.is_filler(words.NO_DEAL.removed_from(question))
        return Yes.NO_DEAL if is_clear else Yes.UNCLEAR
    speaks_of_deal = words.DEAL.occur_in(question)
    if speaks_of_deal and words.is_filler(words.NEGATION.removed_from(words.DEAL.removed_from(question))):
        return Yes.NO_DEAL if is_negated else Yes.DEAL
    if _REACHING_A_DEAL.search(question) and not is_negated:
        return Yes.DEAL
    speaks_of_ending = words.SUCCESS.occur_in(question) or words.ENDING.occur_in(question)
    return Yes.UNCLEAR if speaks_of_deal or speaks_of_ending else Yes.UNKNOWN


def _is_question(heading: str) -> bool:
    return heading.endswith(("?", "？"))


def _endings(texts: Collection[str]) -> dict[str, bool | None]:
    """Which answers under "Outcome" may mean no deal: those that sound so, or all but those that name a deal."""
    doubtful = set(filter(words.sounds_like_no_deal, texts))
    deals = set(filter(words.sounds_like_deal, texts)) - doubtful
    if deals:
        doubtful = set(texts) - deals
    return {text: False if text in doubtful else None for text in texts}


def _answers(texts: Collection[str], is_inverted: bool) -> dict[str, bool | None]:
    answers = {}
    for text in texts:
        answer = True if text in ("x", "X") else words.yes_or_no(text)
        answers[text] = words.deal_or_none(text) if answer is None else answer != is_inverted
    return answers
