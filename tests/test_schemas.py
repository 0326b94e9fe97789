import json

import pytest
import yaml
from jsonschema import Draft7Validator

from hani_catalog.schemas import schemas
from tests.formats.test_info import EVERYTHING
from tests.rules.errors import ERRORS
from tests.rules.faults import DOUBTFUL, REPAIRABLE, SOUND
from tests.support import ROOT

SCHEMAS = schemas()


def faults(path):
    # Editors read YAML 1.2, in which a date is text. Through JSON, keys become text too.
    data = json.loads(json.dumps(yaml.safe_load(path.read_bytes()), default=str))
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
