"""Anything that looks like a request for secrecy withholds, and ordinary words do not."""

import pytest

import hani_catalog
from hani_catalog.diagnostics.problems import Severity
from hani_catalog.model import Publish
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.tree import walk
from tests.scenario_kit import FLAT, findings, flat, write


def publish_of(path):
    [folder] = [folder for folder in walk(path).folders if folder.path.name == "Flat"]
    return examine(folder).settings.publish


def rules(path):
    return [rule for rule, _, _ in findings(path)]


KEYS = [
    *("Publish: 0", "PUBLISH: never", "Publish: true", "publsh: maybe", "pubilsh: 0", "puplish: no", "_publish: off"),
    *("Publish:", "Publish: [hints]", "Publish: {hints: later}", "publish_hints: no", "published: not yet"),
    *("public: no", "is_public: false", "isPublic: 0", "visibility: private", "status: draft", "show: story"),
    *("private: 1", "Private: Y", "privte: true", "secret: true", "confidential: Do not distribute", "hide: [hints]"),
    *("embargo: 2027-05-01", "private: until the study has ended", "hide_hints: true", "hidden: {hints: true}"),
    *("do_not_publish: true", "Do not publish: yes", "noindex: true", "unpublished: yes", "draft:"),
    *("settings:\n  private: true", "meta: {public: false}", "rules:\n  hidden: true"),
    *("show_payoffs: no", "keep_private: yes", "internal_use_only: true", "ready_for_release: no", "release: 0"),
    *("status: not public", "hidden_preferences: true", "public_access: no", "show_in_catalogue: false"),
]
TEXTS = [
    *("Briefing: ZZ", "BRIEFING: ZZ", "briefing : ZZ", "briefing:ZZ", "Briefing：ZZ", "**Briefing:** ZZ"),
    *("**Briefing**: ZZ", "- briefing: ZZ", '"briefing": ZZ', "Breifing: ZZ", "Briefings: ZZ", "Evaluation: ZZ"),
    *("evalution: ZZ", "Private briefing: ZZ", "Confidential: ZZ", "Private note: ZZ", "Do not publish: ZZ"),
    *("So it goes. Briefing: ZZ", "Publish: 0", "publish = false", "published: no", "private: true", "public: false"),
    *("- Rent: monthly\n  - Briefing: ZZ", "- Rent: monthly\n  - Confidential: ZZ", "- Briefing: Z\n  - Evaluation: Z"),
    *("- rent: monthly\n  - evaluation: ZZ", "- rent: monthly\n  - private: true", "- Rent: high\n  Evaluation: ZZ"),
]
FILES = {
    **dict.fromkeys([".info.yaml", "._info.yml", ".info", "__info.yaml", "_info copy.yaml"], "publish: false"),
    **dict.fromkeys(["_info.md", "_info.yaml.rtf", "_infos.yml", "meta.yaml", "_Info.yaml.bak"], "Publish: story"),
    **dict.fromkeys([".nopublish", ".private", "PRIVATE", "DO_NOT_PUBLISH.txt", ".draft"], ""),
    "_info.toml": "publish = false",
    ".info.json": '{\n  "title": "A",\n  "private": true\n}',
    ".info.yml": "title: A\r\npublish: false\r\n".encode("utf-16"),
    "settings.yml": "title: A\rpublic: no\r".encode("utf-16-be"),
    "_info.yaml": "long_description: |\n  A study.\n  publish: false\n".encode("utf-16"),
}
REQUESTS = [
    *({"_info.yaml": line} for line in KEYS),
    *({"_info.yaml": f"long_description: {bar}\n  Two share a flat\n  {line}\n"} for line in TEXTS for bar in "|>"),
    *({name: content} for name, content in FILES.items()),
]


@pytest.mark.parametrize("place", ["Study", "Study/Flat"])
@pytest.mark.parametrize("files", REQUESTS, ids=repr)
def test_a_near_miss_is_one_error_and_withholds(tmp_path, files, place):
    flat(tmp_path / "Study/Flat", files={"_info.yaml": None})
    write(tmp_path / place, files)
    problems = hani_catalog.check(tmp_path)
    assert [problem.rule for problem in problems if problem.severity is Severity.ERROR] == ["bad-setting"]
    assert publish_of(tmp_path) is Publish.NOTHING


@pytest.mark.parametrize("name", [".info.yaml", ".nopublish"])
def test_a_near_miss_above_a_scenario_holds_when_it_is_read_alone(tmp_path, name):
    write(tmp_path, {name: "publish: false"})
    assert publish_of(flat(tmp_path / "Flat")) is Publish.NOTHING


@pytest.mark.parametrize(
    "info",
    [
        "    Briefing: ZZ\n",
        "role_descriptions:\n  tenant: |\n    You rent.\n    Briefing: ZZ\n",
        'source: "A leaflet\\nBriefing: ZZ"\n',
        "story: {Private_Briefing: ZZ}\n",
    ],
)
def test_a_private_key_under_any_published_one_withholds(tmp_path, info):
    folder = flat(tmp_path / "Flat", info=info)
    assert (rules(folder), publish_of(folder)) == (["bad-setting"], Publish.NOTHING)


@pytest.mark.parametrize("line", ["Publish: 0", "private: true"])
def test_a_request_in_a_partys_file_withholds(tmp_path, line):
    folder = flat(tmp_path / "Flat", files={"tenant.yml": f"{FLAT['tenant.yml']}{line}\n"})
    assert (rules(folder), publish_of(folder)) == (["bad-setting"], Publish.NOTHING)


@pytest.mark.parametrize(
    "line",
    [
        *("After the briefing: coffee.", "The briefing is at noon.", "## Briefing", "Debriefing: compare your deals."),
        *("Valuation: two million.", "Evacuation: by the stairs.", "Publisher: none.", "Private parking: one space."),
        *("They will publish no results.", "Should they publish: yes or no?", "Public transport: no", "Draft: 3 m."),
        *("Published: 1984", "It ends in May. Evaluation: June.", "The recipe is a secret: nobody knows it."),
        *("- Salary: how much\n  - **Evaluation:** after six months", "- Briefing: 10 minutes\n  - Talks: an hour"),
        *("- Private: a room of your own\n  - Shared: a bunk", "- garden: yes\n  - shared: no", "private bath: yes"),
    ],
)
def test_an_ordinary_story_is_published(tmp_path, line):
    folder = flat(tmp_path / "Flat", info=f"long_description: |\n  Two share a flat.\n  {line}\n")
    assert (rules(folder), publish_of(folder)) == ([], Publish.EVERYTHING)


@pytest.mark.parametrize(
    "info",
    [
        "role_descriptions:\n  tenant: |\n    Confidential: you can pay 1,000.\n",
        "    Private: yes\n    Hard limit (private): 1,000\n",
        "tags: [private, draft, briefing]\n",
        "# publish: false\n",
        "briefing:\n  tenant: {hidden: true, text: 'Evaluation: strict'}\n",
    ],
)
def test_private_words_in_their_own_places_are_no_request(tmp_path, info):
    folder = flat(tmp_path / "Flat", info=info)
    assert (rules(folder), publish_of(folder)) == ([], Publish.EVERYTHING)


@pytest.mark.parametrize(
    "line",
    [
        *("publisher: A press", "published: 2019", "publication: A journal", "public: true", "private: false"),
        *("status: final", "private_notes: ask the landlord", "secret: the landlord has another tenant in mind"),
        *("release: 1.0", "status: not reviewed", "internal_id: 1", "show_timer: false", "display_order: 0"),
        *("market_share: 0", "access_fee: none", "exclude: []"),
        "Briefing: Unknown keys are never published",
    ],
)
def test_another_unknown_key_is_only_a_warning(tmp_path, line):
    folder = flat(tmp_path / "Flat", info=line)
    assert (rules(folder), publish_of(folder)) == (["info-key"], Publish.EVERYTHING)


def test_a_title_may_start_with_a_private_word(tmp_path):
    folder = flat(tmp_path / "Flat", ("_info.yaml", "Renting a flat", '"Evaluation: the annual review"'))
    assert (rules(folder), publish_of(folder)) == ([], Publish.EVERYTHING)


def test_a_party_called_meta_may_score_public_and_private(tmp_path):
    files = {name: text.replace("Allowed", "Private").replace("Banned", "Public") for name, text in FLAT.items()}
    files["Meta.yml"] = files.pop("tenant.yml").replace("{Private: 1.0, Public: 0.0}", "{Private: 1, Public: 0}")
    assert rules(write(tmp_path, files)) == []


def test_a_value_may_be_called_evaluation(tmp_path):
    edits = [(name, "Banned", "Evaluation") for name in ("Flat.yml", "landlord.yml", "tenant.yml")]
    assert rules(flat(tmp_path, *edits, info="value_labels: {Pets: {Evaluation: On trial}}")) == []


@pytest.mark.parametrize("name", ["_info.yaml~", "_info.yaml.bak", "._info.yaml.swp", ".travis.yml", "README.md"])
def test_backups_and_other_programs_files_ask_for_nothing(tmp_path, name):
    folder = flat(tmp_path / "Flat", files={name: "publish: false\n", ".info.yaml": "title: Old"})
    assert (rules(folder), publish_of(folder)) == ([], Publish.EVERYTHING)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_publish_holds_in_every_unicode_encoding(tmp_path, encoding):
    folder = flat(tmp_path / "Flat", files={"_info.yaml": "title: Café\r\npublish: story\r\n".encode(encoding)})
    assert (rules(folder), publish_of(folder)) == (["negmas-misreads"], Publish.STORY)
