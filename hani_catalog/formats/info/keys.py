"""The keys of `_info.yaml`. The reader, the manual and the JSON Schema all come from this table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

InfoShape = Literal[
    "text",
    "texts",
    "party",
    "text per party",
    "text per issue",
    "text per issue, or per party and issue",
    "hints per party",
    "labels per issue",
    "unit",
    "number of parties",
    "parties",
    "seats",
    "language",
    "publish",
    "rules",
    "anything",
]


@dataclass(frozen=True)
class KeyDefinition:
    shape: InfoShape
    summary: str


def _kept(summary: str, *keys: str) -> dict[str, KeyDefinition]:
    return dict.fromkeys(keys, KeyDefinition("anything", summary))


HANI_KEYS = ("n_issue_columns", "offer_template", "issue_widget", "split", "story", "simple", "composition")
APP_KEYS = (*HANI_KEYS, "generated")
"""Those that are kept as they were typed."""
PICTURE_KEYS = ("picture", "picture_alt", "picture_style")
PRIVATE_KEYS = ("briefing", "evaluation")
STORY_KEYS = ("description", "short_description", "long_description")
"""The words that every party reads."""

SCENARIO_KEYS: Mapping[str, KeyDefinition] = {
    "title": KeyDefinition("text", "The page's title. The default is the folder's name"),
    "short_description": KeyDefinition("text", "One sentence, for the index and the top of the page"),
    "long_description": KeyDefinition(
        "text", "The story, in Markdown. HTML is shown as text, pictures are left out, and links must be full addresses"
    ),
    "description": KeyDefinition(
        "text", "Stands for `long_description` or, where that is given, for `short_description`"
    ),
    "issue_description": KeyDefinition("text per issue, or per party and issue", "What each issue means"),
    "role_descriptions": KeyDefinition("text per party", "Each party's side of the story, in Markdown"),
    "hints": KeyDefinition("hints per party", "Named hints for whoever plays each party"),
    "human_role": KeyDefinition("party", "The party that a person plays"),
    "value_labels": KeyDefinition("labels per issue", "Words to show in place of an issue's values"),
    "issue_format": KeyDefinition("text per issue", "A Python format with one plain field, such as `${:,}`"),
    "numeric_issues": KeyDefinition("texts", "The issues of a points table whose options are numbers, and not text"),
    "unit": KeyDefinition("unit", "`points`, if utilities are points and need not lie between 0 and 1"),
    "quorum": KeyDefinition("number of parties", "How many parties must accept a deal for it to pass"),
    "veto": KeyDefinition("parties", "The parties that must be among the quorum"),
    "seats": KeyDefinition(
        "seats", "Who meets, if not all: a number of the profiles, or a list of profiles for each seat"
    ),
    "language": KeyDefinition("language", "A language tag, such as `es`, for everything that a player reads"),
    "tags": KeyDefinition("texts", "Words to find the scenario by"),
    "authors": KeyDefinition("texts", "Who wrote it"),
    "license": KeyDefinition("text", "The terms on which others may use it"),
    "source": KeyDefinition("text", "Where it came from. A web address becomes a link"),
    "citation": KeyDefinition("text", "How to cite it"),
    "derived_from": KeyDefinition(
        "text", "The scenario that it started from. An id in the tree becomes a link, and must be a published one"
    ),
    "publish": KeyDefinition(
        "publish", "`true`; `story` to withhold preferences; `false` to leave no trace in the site"
    ),
    "rules": KeyDefinition("rules", "A severity for each named rule: `error`, `warning`, `note` or `off`"),
    "Name": KeyDefinition("text", "HANI's name for the scenario; the title, if there is no other"),
    **_kept("Used by HANI or HANI2 alone, and kept in downloads", *HANI_KEYS),
    **_kept("How `hani-catalog generate` made the scenario. Withheld with the preferences", "generated"),
    **_kept("Used by HANI2 alone. Pictures are not published", *PICTURE_KEYS),
    **_kept("Private: never in a page, an index or a download", *PRIVATE_KEYS),
}

CATEGORY_KEYS = ("title", *STORY_KEYS, "seats", "language", "publish", "rules")
"""What the `_info.yaml` of a category, or of a whole tree, may hold."""
