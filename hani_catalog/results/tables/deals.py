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


def deal_column(table: Table, column: int, first_issue: int, is_form: bool) -> DealColumn | None:
    """What a column says about the deal, or None if it says nothing."""
    texts = set(table.texts(column))
    if not texts or len(texts) > _MOST_REMARKS:
        return None
    if any(map(words.SCALE_OF_OPINION.has, texts)):
        return None
    outright = {text: words.deal_or_none(text) for text in texts}
    if len(texts) <= _MOST_ANSWERS:
        heading = table.headings[column]
        if found := _under_a_clear_heading(heading, column, texts):
            return found
        if set(outright.values()) == {True, False}:
            return DealColumn(column, outright, Trust.DECIDES)
        if found := _under_an_unclear_heading(table, column, first_issue, is_form):
            return found
    return DealColumn(column, outright, Trust.ASKS) if False in outright.values() else None


def _under_a_clear_heading(heading: str, column: int, texts: set[str]) -> DealColumn | None:
    meaning = _meaning_of_yes(heading)
    if meaning is Yes.UNRELATED:
        return None
    # Surveys code yes and no as 1 and 2. A bare "Deal" may just number the rows.
    if texts == {"1", "2"} and words.DEAL.occur_in(heading) and words.words(heading) != " deal ":
        return DealColumn(column, {"1": True, "2": False}, Trust.ASKS)
    if meaning not in (Yes.DEAL, Yes.NO_DEAL):
        return None

    answers = _answers(texts, is_inverted=meaning is Yes.NO_DEAL)
    said = set(answers.values())
    if all(map(str.isdecimal, texts)):
        return None if None in said else DealColumn(column, answers, Trust.DECIDES)
    if said == {True} and meaning is Yes.DEAL:
        return DealColumn(column, answers | {"": False}, Trust.ASKS)  # A box that some did not tick.
    if said == {None} and not _is_question(heading):
        return None
    return DealColumn(column, answers, Trust.DECIDES)


def _under_an_unclear_heading(table: Table, column: int, first_issue: int, is_form: bool) -> DealColumn | None:
    texts = set(table.texts(column))
    heading = table.headings[column]
    meaning = _meaning_of_yes(heading)
    if meaning is Yes.UNRELATED:
        return None
    answers = _answers(texts, is_inverted=False)
    is_yes_or_no = None not in answers.values()
    are_numbers = all(map(str.isdecimal, texts))
    if meaning is Yes.UNKNOWN and (are_numbers or not is_yes_or_no):
        return None
    if not is_yes_or_no:
        answers = {} if are_numbers else _endings(texts)

    without_terms = {answers.get(row[column]) for row in table.rows.values() if not row[first_issue]}
    if True in without_terms:
        return None  # A row without terms says yes, so the question is about something else.
    # A form asks whether there was a deal just before it asks for the terms.
    follows_terms = without_terms == {False} and True in answers.values()
    is_gate = column == first_issue - 1 and any((is_form, follows_terms, _is_question(heading)))
    if meaning is not Yes.UNKNOWN or is_gate or False in map(words.deal_or_none, texts):
        return DealColumn(column, answers, Trust.ASKS)
    return DealColumn(column, answers, Trust.MENTIONED)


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
