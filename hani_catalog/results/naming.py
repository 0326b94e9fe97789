"""Short names by which people can find their own result among others."""

from collections.abc import Sequence

from hani_catalog.results.scoring import Score
from hani_catalog.results.summary import label_names

_LONGEST_TAG = 20


def tag_label(scores: Sequence[Score]) -> str | None:
    """The first label, if it is short and tells every result from the others, as `Pair` does."""
    for name in label_names(scores)[:1]:
        texts = {str(score.labels.get(name, "")) for score in scores}
        if len(texts) == len(scores) and all(0 < len(text) <= _LONGEST_TAG for text in texts):
            return name
    return None


def tags(scores: Sequence[Score]) -> list[str]:
    """A name for each score: what `tag_label` says of it, or else its number in the list."""
    name = tag_label(scores)
    if name is None:
        return [str(number) for number in range(1, len(scores) + 1)]
    return [str(score.labels[name]) for score in scores]
