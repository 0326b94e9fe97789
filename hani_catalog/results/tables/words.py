"""The words of headings and answers.

A table is read by its shape. Words serve only where shape cannot tell: what a yes means, and which of two columns of
numbers is the group.
"""

import re
import unicodedata
from enum import Enum
from functools import lru_cache

TIME_OF_DAY = re.compile(r"\d:\d\d")

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_IDEOGRAPHS}]|[^\W_{_IDEOGRAPHS}]+|[✓✔✅✗✘❌]")
_FIRST_CLAUSE = re.compile(r"[^,.;:!(、。，（–—]*?(?= - |[,.;:!(、。，（–—]|$)")


@lru_cache(maxsize=8192)
def words(text: str) -> str:
    """A text's words in lower case, with a space on both sides of each. A Chinese or Japanese character is a word."""
    return f" {' '.join(_WORD.findall(unicodedata.normalize('NFKC', text).casefold()))} "


def holds(text: str, name: str) -> bool:
    """Whether a text has a name in it, as whole words."""
    return not words(name).isspace() and words(name) in words(text)


class Phrases:
    """Words or phrases that mean the same, in the languages that the pages have."""

    def __init__(self, listed: str) -> None:
        self._phrases = {words(phrase) for phrase in listed.split(",")}
        longest_first = sorted(self._phrases, key=len, reverse=True)
        self.pattern = "|".join(phrase.strip() for phrase in longest_first)
        self._anywhere = re.compile(f" (?:{self.pattern})(?= )")

    def has(self, text: str) -> bool:
        """Whether the whole text is one of these."""
        return words(text) in self._phrases

    def occur_in(self, text: str) -> bool:
        return self._anywhere.search(words(text)) is not None

    def removed_from(self, text: str) -> str:
        return self._anywhere.sub("", words(text))

    def are_subject_of(self, heading: str) -> bool:
        """Whether a heading asks for one of these and no more: "What is your group number?", but not "Group size"."""
        return self.occur_in(heading) and _FILLER.removed_from(self.removed_from(heading)).isspace()


_FILLER = Phrases(
    "a, an, the, of, in, at, on, for, to, is, are, was, were, there, did, do, have, has, what, which, who, you, your,"
    "my, our, we, s, please, enter, select, choose, write, type, number, no, nr, num, id, code, letter, name, full,"
    "assigned, play, played, negotiation, negotiating, breakout, zoom, this, el, la, de, del, tu, su, qué, cuál, es,"
    "número, nº, le, du, votre, quel, est, numéro, der, die, ihr, ihre, dein, deine, welche, nummer, 番号, 名, の,"
    "あなた, 号, 编号, 你, 的"
)
GROUP = Phrases(
    "pair, pairing, group, team, table, dyad, triad, room, match, couple, pareja, grupo, equipo, mesa, sala, paire,"
    "binôme, groupe, équipe, salle, paar, gruppe, gruppennummer, tisch, raum, ペア, グループ, 班, 組, 组, 小组"
)
OCCASION = Phrases(
    "round, week, day, date, year, term, semester, session, section, class, cohort, course, game, attempt, trial, rep,"
    "repeat, run, seed, condition, ronda, semana, clase, tour, manche, séance, classe, runde, woche, kurs, ラウンド,"
    "回, クラス, 轮, 轮次, 班级"
)
SECTION_OR_NOTE = Phrases(
    "section, class, session, round, week, lab, seminar, tutorial, morning, afternoon, evening, monday, tuesday,"
    "wednesday, thursday, friday, note, notes, source"
)
ROLE = Phrases("role, side, party, papel, rol, parte, rôle, partie, rolle, seite, partei, 役割, 役, 角色")
PERSON = Phrases(
    "name, names, student, player, participant, negotiator, played, nombre, estudiante, alumno, nom, étudiant, élève,"
    "spieler, 名前, 氏名, 姓名, 学生"
)
WHO = Phrases("who, quién, qui, wer")
PART_OF_A_NAME = Phrases(
    "first name, last name, given name, family name, surname, nombre, apellido, apellidos, prénom, nom, vorname,"
    "nachname"
)
_TOTAL = Phrases(
    "total, totals, sum, average, avg, mean, median, promedio, media, moyenne, summe, durchschnitt, mittelwert, 合計,"
    "平均, 合计, example, sample, e g, ejemplo, exemple, beispiel, 例, most common, best possible, grand, overall"
)
_MEASURE = Phrases("points, score, scores, deal, deals, result, results, all, row, group, groups, pair, pairs")
NO_DEAL = Phrases(
    "no deal, nodeal, no agreement, not agreed, impasse, deadlock, walked away, walk away, walkaway, no sale, failed,"
    "fell through, broke down, sin acuerdo,"
    "no hubo acuerdo, pas d'accord, sans accord, keine einigung, 合意なし, 決裂, 不成立, 未达成协议, 未达成"
)
_DEAL = Phrases(
    "deal, agreement, agreed, agree, settlement, settled, settle, shake hands, acuerdo, trato, accord, einigung,"
    "geeinigt, 合意, 成立, 协议, 成交, 一致"
)
_SUCCESS = Phrases("success, successful, succeed, outcome, result, sold, signed, closed, contract, sale")
_REACH = Phrases(
    "reach, reached, make, made, strike, struck, come to, came to, arrive at, get, got, close, closed, conclude, find,"
    "able to, manage to, end in, end with, final, llegaron a, llegaste a, hubo, alcanzado, un, avez vous, conclu,"
    "trouvé, haben sie, habt ihr, sich, euch, eine, erzielt, しましたか, できましたか, の有無, に, 是否, 达成, 了, 吗"
)
_REACHING_A_DEAL = re.compile(rf" (?:{_REACH.pattern}) (?:an? |un |the )?(?:{_DEAL.pattern}|sale|terms) ")
_EITHER_WAY = Phrases(
    "or no deal, or not, or impasse, yes no, yes or no, y n, and your partner, with your partner, and the other side"
)
_NEGATION = Phrases("not, didn't, could not, couldn't, fail, unable, without, never")
_OPINION = Phrases(
    "happy, satisfied, pleased, fair, good, better, best, like, liked, enjoy, again, regret, expect, expected, think,"
    "feel, easy, hard, difficult, first, would, before, consent, share, data, research, privacy, optimal"
)
_YES = Phrases("yes, y, true, 1, we did, ✓, ✔, ✅, sí, si, oui, vrai, ja, wahr, はい, あり, 是")
_NO = Phrases("no, n, false, 0, nope, we did not, we didn't, ✗, ✘, ❌, non, faux, nein, falsch, いいえ, なし, 否")
_FOR = Phrases("for, aye, yea, accept, accepts, accepted, approve, approved, in favour, in favor, a favor, pour, 賛成")
_AGAINST = Phrases("against, nay, reject, rejects, rejected, veto, vetoed, abstain, en contra, contre, 反対, 反对")


def yes_or_no(text: str) -> bool | None:
    """What an answer such as "Yes, we did" says, or None if it says neither."""
    clause = _first_clause(text)
    if _YES.has(clause):
        return True
    return False if _NO.has(clause) else None


def deal_or_none(text: str) -> bool | None:
    """Whether a text says, with no need of a heading, that there was a deal. None if it does not say."""
    clause = _first_clause(text)
    if NO_DEAL.occur_in(clause):
        return False if _is_only_filler(NO_DEAL.removed_from(clause)) else None
    if not _DEAL.occur_in(clause) or not _is_only_filler(_NEGATION.removed_from(_DEAL.removed_from(clause))):
        return None
    return not _NEGATION.occur_in(clause) and not holds(clause, "no")


def is_total_or_example(label: str) -> bool:
    """As "Class average" and "Average points" are, and "Mean Machines" is not."""
    rest = _MEASURE.removed_from(OCCASION.removed_from(label))
    return _TOTAL.are_subject_of(rest)


def is_vote(text: str) -> bool:
    return yes_or_no(text) is not None or _FOR.has(text) or _AGAINST.has(text)


def _first_clause(text: str) -> str:
    if text[:1].isdigit():
        return text  # The point of "0.9" ends no clause.
    found = _FIRST_CLAUSE.match(text)
    return found[0] if found else text


class Yes(Enum):
    """What a yes under some heading says about the deal."""

    DEAL = "deal"
    NO_DEAL = "no deal"
    UNCLEAR = "unclear"
    """The heading speaks of a deal, but may ask something else about it."""
    OPINION = "opinion"
    UNKNOWN = "unknown"


def meaning_of_yes(heading: str) -> Yes:
    if _OPINION.occur_in(heading):
        return Yes.OPINION
    question = _EITHER_WAY.removed_from(heading)
    is_negated = _NEGATION.occur_in(question)
    if NO_DEAL.occur_in(question):
        is_clear = not is_negated and _is_only_filler(NO_DEAL.removed_from(question))
        return Yes.NO_DEAL if is_clear else Yes.UNCLEAR
    if _is_only_filler(_NEGATION.removed_from(_DEAL.removed_from(question))) and _DEAL.occur_in(question):
        return Yes.NO_DEAL if is_negated else Yes.DEAL
    if _REACHING_A_DEAL.search(question) and not is_negated:
        return Yes.DEAL
    return Yes.UNCLEAR if _DEAL.occur_in(question) or _SUCCESS.occur_in(question) else Yes.UNKNOWN


def asks_what_happened(heading: str) -> bool:
    return words(heading).startswith((" did ", " was ", " were "))


def _is_only_filler(text: str) -> bool:
    return _FILLER.removed_from(GROUP.removed_from(_REACH.removed_from(text))).isspace()
