"""The words of headings and answers.

A table is read by its shape. Words serve only where shape cannot tell: what a yes means, and which of two columns of
numbers is the group.
"""

import re
import unicodedata
from functools import cached_property, lru_cache

from hani_catalog.support.names import as_seen

DASHES = "-–—"
TIME_OF_DAY = re.compile(r"\d:\d\d")

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_IDEOGRAPHS}]|[^\W_{_IDEOGRAPHS}]+|[✓✔✅👍✗✘❌👎]")
_FIRST_CLAUSE = re.compile(r"[^,.;:!(、。，（–—]*?(?= - |[,.;:!(、。，（–—]|$)")


@lru_cache(maxsize=8192)
def words(text: str) -> str:
    """A text's words in lower case, with a space on both sides of each. A Chinese or Japanese character is a word."""
    return f" {' '.join(_WORD.findall(unicodedata.normalize('NFKC', text).casefold()))} "


def same_name(text: str) -> str:
    """A person's name without its letter case, extra spaces or invisible marks."""
    return " ".join(as_seen(text).casefold().split())


def holds(text: str, name: str) -> bool:
    """Whether a text has a name in it, as whole words."""
    return not words(name).isspace() and words(name) in words(text)


class Phrases:
    """Words or phrases that mean the same, in the languages that the pages have."""

    def __init__(self, listed: str) -> None:
        self._phrases = {words(phrase) for phrase in listed.split(",")}
        longest_first = sorted(self._phrases, key=len, reverse=True)
        self.pattern = "|".join(phrase.strip() for phrase in longest_first)

    @cached_property
    def _anywhere(self) -> re.Pattern[str]:
        return re.compile(f" (?:{self.pattern})(?= )")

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
    "assigned, play, played, negotiation, negotiating, breakout, room, zoom, this, el, la, de, del, tu, su, qué, cuál,"
    "es, número, nº, le, du, votre, quel, est, numéro, der, die, ihr, ihre, dein, deine, welche, nummer, 番号, 名, の,"
    "あなた, 号, 编号, 你, 的"
)
GROUP = Phrases(
    "pair, pairing, group, team, table, dyad, triad, breakout, match, couple, negotiation, pareja, grupo, equipo, mesa,"
    "paire, binôme, groupe, équipe, paar, gruppe, gruppennummer, tisch, coppia, gruppo, dupla, groep, ペア, グループ,"
    "班, 組, 组, 小组"
)
ROOM = Phrases("room, sala, salle, raum")
OCCASION = Phrases(
    "round, week, day, date, year, term, semester, session, section, class, cohort, course, game, attempt, trial, rep,"
    "repeat, run, seed, condition, ronda, semana, clase, tour, manche, séance, classe, runde, woche, kurs, ラウンド,"
    "回, クラス, 轮, 轮次, 班级"
)
SECTION_OR_NOTE = Phrases(
    "section, class, session, round, week, lab, seminar, tutorial, room, morning, afternoon, evening, monday, tuesday,"
    "wednesday, thursday, friday, note, notes, source"
)
ROLE = Phrases("role, side, party, papel, rol, parte, rôle, partie, rolle, seite, partei, 役割, 役, 角色")
PERSON = Phrases(
    "name, names, email, email address, username, student, player, participant, negotiator, played, nombre, estudiante,"
    "alumno, nom, étudiant, élève, spieler, 名前, 氏名, 姓名, 学生"
)
NUMBER = Phrases("number, no, nr, id, code, número, numéro, nummer, 番号, 编号")
SCALE_OF_OPINION = Phrases("agree, disagree, strongly agree, strongly disagree, do not agree")
WHO = Phrases("who, quién, qui, wer")
PART_OF_A_NAME = Phrases(
    "first name, last name, given name, family name, surname, nombre, apellido, apellidos, prénom, nom, vorname,"
    "nachname"
)
_TOTAL = Phrases(
    "total, totals, sum, average, avg, mean, median, best, worst, highest, lowest, maximum, minimum, grand, overall,"
    "promedio, media, moyenne, summe, gesamt, durchschnitt, mittelwert, 合計, 平均, 合计, example, sample, e g,"
    "ejemplo, exemple, beispiel, 例, most common, best possible, optimal, optimum, nash, solution"
)
_MEASURE = Phrases("points, score, scores, deal, deals, result, results, all, row, group, groups, pair, pairs")
ABSENT = Phrases("absent, no show, did not play, didn't play, not played, not submitted, cancelled, canceled, ausente")
NOT_AGREED_ON = Phrases(
    "target, opening, initial, first offer, ideal, aspiration, reservation, walk away, expected, hoped, predicted"
)
"""With one of these, a heading that holds an issue's name asks for another value than the one agreed."""
NO_DEAL = Phrases(
    "no deal, nodeal, no agreement, not agreed, impasse, deadlock, gave up, stalemate, walked away, walk away,"
    "walkaway, no sale, failed, fell through, broke down, ran out of time, time ran out, timed out, abandoned,"
    "sin acuerdo, no hubo acuerdo, pas d'accord, sans accord, aucun accord, keine einigung, nessun accordo, sem acordo,"
    "geen akkoord, 合意なし, 決裂, 不成立, 未达成协议, 未达成"
)
DEAL = Phrases(
    "deal, agreement, agreed, agree, settlement, settled, settle, shake hands, handshake, acuerdo, trato, accord,"
    "einigung, geeinigt, accordo, acordo, akkoord, overeenkomst, avtal, aftale, avtale, porozumienie, dohoda, anlaşma,"
    "соглашение, сделка, 합의, 合意, 成立, 协议, 協議, 成交, 一致"
)
SUCCESS = Phrases(
    "resolved, success, successful, succeed, sold, signed, closed, contract, sale, accept, accepted, pass, passed,"
    "carried, adopted, contrato, contrat, vertrag, abschluss"
)
ENDING = Phrases("outcome, result, status, end, ended, ending, finish, resultado, résultat, ergebnis, 結果, 结果")
REACH = Phrases(
    "reach, reached, make, made, strike, struck, come to, came to, arrive at, get, got, close, closed, conclude, find,"
    "able to, manage to, end in, end with, final, one of us, llegaron a, llegaste a, hubo, alcanzado, un, avez vous,"
    "conclu, trouvé, haben sie, habt ihr, sich, euch, eine, erzielt, しましたか, できましたか, の有無, に, 是否, 达成,"
    "了, 吗"
)
EITHER_WAY = Phrases(
    "or no deal, or not, or impasse, yes no, yes or no, y n, and your partner, with your partner, and the other side"
)
NEGATION = Phrases("not, didn't, could not, couldn't, fail, unable, without, never")
_DENIED_DEAL = re.compile(rf" (?:{NEGATION.pattern}) (?:\w+ ){{0,3}}(?:{DEAL.pattern}) ")
UNRELATED = Phrases(
    "happy, satisfied, pleased, fair, good, better, best, like, liked, enjoy, fun, again, regret, expect, expected,"
    "think, feel, easy, hard, difficult, first, would, before, consent, share, data, research, privacy, optimal,"
    "you vote, your vote, voted, prepare, prepared, read, use, used, know, knew, lie, bluff, reveal, trust, online,"
    "in person"
)
_YES = Phrases(
    "yes, y, true, 1, we did, ✓, ✔, ✅, 👍, sí, si, sì, sim, oui, vrai, verdadero, ja, wahr, tak, ano, igen, kyllä,"
    "evet, да, так, ναι, نعم, כן, 예, 네, はい, あり, 是"
)
_NO = Phrases(
    "no, n, false, 0, nope, we did not, we didn't, ✗, ✘, ❌, 👎, non, não, faux, falso, nein, falsch, nee, nej, nei,"
    "nie, ne, nem, ei, hayır, нет, ні, όχι, لا, לא, 아니요, 아니오, いいえ, なし, 否"
)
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
        return False if is_filler(NO_DEAL.removed_from(clause)) else None
    if not DEAL.occur_in(clause) or not is_filler(NEGATION.removed_from(DEAL.removed_from(clause))):
        return None
    return not NEGATION.occur_in(clause) and not holds(clause, "no")


def sounds_like_no_deal(text: str) -> bool:
    """As "Not sold" and "Rejected" do, under a heading such as "Result"."""
    return NO_DEAL.occur_in(text) or NEGATION.occur_in(text) or _AGAINST.occur_in(text) or holds(text, "no")


def mentions_no_deal(remark: str) -> bool:
    """As "In the end we never agreed" does. So does "We nearly walked away", so this decides nothing."""
    return NO_DEAL.occur_in(remark) or _DENIED_DEAL.search(words(remark)) is not None


def sounds_like_deal(text: str) -> bool:
    return DEAL.occur_in(text) or SUCCESS.occur_in(text) or yes_or_no(text) is True


def is_total_or_example(label: str) -> bool:
    """As "Class average" and "Average points" are, and "Mean Machines" is not."""
    if label.isdecimal():
        return False
    rest = _MEASURE.removed_from(OCCASION.removed_from(label))
    return _TOTAL.are_subject_of(rest)


def is_vote(text: str) -> bool:
    return yes_or_no(text) is not None or _FOR.has(text) or _AGAINST.has(text)


def _first_clause(text: str) -> str:
    if text[:1].isdigit():
        return text  # The point of "0.9" ends no clause.
    found = _FIRST_CLAUSE.match(text)
    return found[0] if found else text


def is_filler(text: str) -> bool:
    """Whether a text has only such words as surround "deal" in a question: "Did your group reach a …?"."""
    return _FILLER.removed_from(GROUP.removed_from(REACH.removed_from(text))).isspace()
