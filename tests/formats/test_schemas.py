import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

import hani_catalog
from hani_catalog.formats.info.keys import SCENARIO_KEYS
from hani_catalog.formats.schemas import schemas
from tests.diagnostics.rules.errors import ERRORS
from tests.diagnostics.rules.faults import DOUBTFUL, REPAIRABLE, SOUND
from tests.formats.info.test_reader import EVERYTHING
from tests.scenario_kit import FLAT, ROOT, flat, wrapped

SCHEMAS = schemas()


class EditorLoader(yaml.CSafeLoader):
    """Editors read YAML 1.2, in which `no` and `off` are text."""

    def construct_word(self, node):
        return {"true": True, "false": False}.get(node.value.lower(), node.value)


EditorLoader.add_constructor("tag:yaml.org,2002:bool", EditorLoader.construct_word)


def faults(path):
    # Through JSON, dates and keys become text, as they are in an editor.
    data = json.loads(json.dumps(yaml.load(path.read_bytes(), EditorLoader), default=str))
    name = "info" if path.stem == "_info" else "outcome-space" if "issues" in data else "utility-function"
    return [error.message for error in Draft7Validator(SCHEMAS[f"{name}.json"]).iter_errors(data)]


def folder_faults(folder):
    paths = (path for path in folder.rglob("*.y*ml") if path.stem == "_info" or path.name[0] not in "._")
    return [fault for path in paths for fault in faults(path)]


def test_there_are_three_valid_schemas():
    assert list(SCHEMAS) == ["outcome-space.json", "utility-function.json", "info.json"]
    for schema in SCHEMAS.values():
        Draft7Validator.check_schema(json.loads(json.dumps(schema)))


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_scenario_passes(tmp_path, name):
    assert folder_faults(SOUND[name].write(tmp_path)) == []


def test_every_metadata_key_and_this_projects_scenarios_pass(tmp_path):
    (tmp_path / "_info.yaml").write_bytes(EVERYTHING.encode())
    assert folder_faults(tmp_path) == folder_faults(ROOT / "scenarios") == []


@pytest.mark.parametrize(
    "name",
    [
        *("party with no type", "function with no type", "no slope", "misspelt issue type", "misspelt space type"),
        *("lambda", "foreign class", "misspelt key", "entry that slipped out", "unknown clock", "word for values"),
        *("list for a table", "null score", "decimal comma", "percentage", "fractional bound", "four bounds"),
        *("words for numbers", "no values", "repeated value", "no issues", "quoted weights", "unknown metadata"),
        *("mapping for text", "unknown rule", "unknown severity", "silenced error"),
    ],
)
def test_a_fault_within_one_file_is_caught(tmp_path, name):
    assert folder_faults((ERRORS | REPAIRABLE | DOUBTFUL)[name].write(tmp_path))


FORMS = ["", "~", "tenant", "No", "3", "true", "[]", "[a, 1]", "[[a]]", "{}"]
FORMS += [f"{{{name}: {value}}}" for name in ("tenant", "Pets") for value in ("", "'{}'", "[a]", "{Banned: [a]}")]
FORMS += ["{Pets: {Banned: a}}", "{tenant: {Pets: a}}", "{tenant: {Pets: {a: b}}}", "{tenant: {Pets: }}"]
WORDS = ["yes", "no", "NO", "On", "off", "'false'", "False", "story", "Story", "STORY", "stories", "0", "n"]
WORDS += ["error", "Error", "warning", "Note", "warn"]
NEEDS_OTHER_FILES = re.compile(
    "Only a points table|quorum|parties for|There is no (party|issue)|has no value|exactly one plain field"
)


def info_lines(key):
    if key == "rules":
        return [f"rules: {{{rule}: {word}}}" for rule in ("weights", "syntax") for word in WORDS]
    return [f"{key}: {word}" for word in WORDS] if key == "publish" else []


@pytest.mark.parametrize("key", [*SCENARIO_KEYS, "name", "colour"])
def test_the_schema_and_the_reader_agree_on_metadata(tmp_path, key):
    for line in [*(f"{key}: {form}" for form in FORMS), *info_lines(key)]:
        folder = flat(tmp_path, files={"_info.yaml": line})
        messages = [problem.message for problem in hani_catalog.check(folder)]
        if not any(map(NEEDS_OTHER_FILES.search, messages)):
            assert bool(messages) == bool(faults(folder / "_info.yaml")), (line, messages)


@pytest.mark.parametrize("key", ["name", "factor", "dynamic_reservation", "discount", "reserved_value", "id"])
def test_the_schema_and_the_reader_agree_on_a_partys_keys(tmp_path, key):
    for word in ["", "~", "step", "yes", "Off", "true", "[]", "{}"]:
        entries = {"type": "ExpDiscountedUFun", "discount": 0.999, "reserved_value": 0.35, key: word}
        header = "\n".join(f"{name}: {value}" for name, value in entries.items())
        folder = flat(tmp_path, files={"tenant.yml": wrapped(header, FLAT["tenant.yml"]), "_info.yaml": None})
        problems = [problem for problem in hani_catalog.check(folder) if problem.rule != "unquoted-word"]
        if word != "true" or key != "name":  # The reader takes it as typed, and asks for quotes.
            assert bool(problems) == bool(faults(folder / "tenant.yml")), (word, problems)
