"""Short names by which people can find their own result among others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from hani_catalog.results.scoring import Score
from hani_catalog.results.summary import label_names
from hani_catalog.results.tables import words
from hani_catalog.support.names import shortened

_LONGEST_TAG = 20


@dataclass(frozen=True)
class Tags:
    """A name for each of some scores."""

    texts: list[str]
    label: str = ""
    """The label that they come from, if they come from one."""
    are_personal: bool = False
    """Whether they may be people's names."""

    @classmethod
    def numbers(cls, count: int) -> "Tags":
        return cls([str(number) for number in range(1, count + 1)])


def tags(scores: Sequence[Score]) -> Tags:
    """Each score's group; or who played the computer; or a first label that tells it apart; or else its number."""
    names = label_names(scores)
    for name in filter(words.GROUP.are_subject_of, names):
        if texts := _distinct_texts(scores, name):
            return Tags(texts, name)

    people = [_lone_person(score) for score in scores]
    if all(people):
        games: Counter[str] = Counter()
        texts = []
        for person in people:
            games[person] += 1
            name = shortened(person, _LONGEST_TAG)
            texts.append(name if games[person] == 1 else f"{name} ({games[person]})")
        return Tags(texts, are_personal=True)

    untimed = [name for name in names if not words.TIME_OF_DAY.search(str(scores[0].labels.get(name, "")))]
    for name in untimed[:1]:
        has_computer = any(is_computer(score, str(score.labels.get(name, ""))) for score in scores)
        if not has_computer and (texts := _distinct_texts(scores, name)):
            is_player = name in scores[0].analysis.parties
            return Tags(
                texts, name, are_personal=is_player or not all(text.isdecimal() and len(text) < 4 for text in texts)
            )
    return Tags.numbers(len(scores))


def is_computer(score: Score, player: str) -> bool:
    """The Play page calls its opponent "Computer (tough)", and gives "tough" as a label too."""
    return player.endswith(")") and any(player.endswith(f" ({label})") for label in score.labels.values())


def _lone_person(score: Score) -> str:
    """Who played against the Play page's opponent, or nothing for any other result."""
    people = [player for player in score.players if not is_computer(score, player)]
    return people[0] if len(people) == 1 < len(score.players) else ""


def _distinct_texts(scores: Sequence[Score], name: str) -> list[str]:
    """What a label says of each score, if that is short and tells them all apart."""
    texts = [str(score.labels.get(name, "")) for score in scores]
    are_short = all(0 < len(text) <= _LONGEST_TAG for text in texts)
    return texts if are_short and len(set(texts)) == len(texts) else []
