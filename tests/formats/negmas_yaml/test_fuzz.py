"""Any input gives problems or a scenario, and one that passes unremarked means the same in NegMAS.

For a longer run, set HANI_CATALOG_FUZZ to the number of inputs.
"""

import os
import random
import re

import pytest
import yaml

import hani_catalog
from hani_catalog.commands.repair import plan
from hani_catalog.diagnostics.problems import errors
from tests.formats.negmas_yaml.test_types import SCENARIOS
from tests.negmas_oracle import assert_download_loads, assert_source_loads
from tests.scenario_kit import FLAT, write

INPUTS = int(os.environ.get("HANI_CATALOG_FUZZ", 500))
BATCHES = 10
PIECES = [
    *"\t\n\r -:,[]{}#&*!|>'\"%@`?=~\\\0\x85\xa0\u2028\ufeffé🍎",
    *("0", "-1", "2", "0.5", "1e3", "1.0e+300", "1.0e-300", "010", "1_0", "0x_", "9:30", ".inf", "-.inf", ".nan"),
    *("null", "Yes", "true", "2027-02-30", "''", "'1'", "[]", "{}", "[[1]]", "{a: b}", "[1, 2]", "9" * 400),
    *("&a ", "*a", "<<: ", "<<", "!!str ", "!!float ", "! ", "---\n", "...\n", "? ", "- ", ": ", "|\n", "type", "_x"),
]
INFO = FLAT["_info.yaml"] + (
    "    Rent Importance: 45%\n    Target Months: 6\n    Reserved Value: 0.35\nhuman_role: tenant\ntags: [a, b]\n"
    "value_labels: {Months: {6: short}}\nissue_format: {Rent: '${:,}'}\nrules: {no-conflict: off}\npublish: story\n"
    "briefing: {tenant: [1, x]}\n"
)
ADVICE_ON_NUMBERS = {"weights", "utility-range", "unreachable-reserved-value", "no-acceptable-deal", "no-conflict"}
HARMLESS_TO_NEGMAS = ADVICE_ON_NUMBERS | {"growing-discount", "misleading-hint", "info-value"}


def mutated(text, chance):
    tokens = re.findall(r"[\w.]+|.", text, re.DOTALL)
    words = [i for i, token in enumerate(tokens) if token[0].isalnum()]
    for _ in range(chance.choice([1, 1, 1, 2, 4])):
        i = chance.choice(words) if chance.random() < 0.6 else chance.randrange(len(tokens))
        piece = chance.choice(PIECES) if chance.random() < 0.7 else tokens[chance.choice(words)]
        tokens[i] = chance.choice([piece, piece, piece, piece + tokens[i], tokens[i] + piece, ""])
    return "".join(tokens)


def variant(chance):
    files = dict(chance.choice(SCENARIOS) if chance.random() < 0.6 else FLAT | {"_info.yaml": INFO})
    name = chance.choice([name for name in files if name != "two.yml"])
    if chance.random() < 0.4:
        files[name] = yaml.safe_dump(yaml.safe_load(files[name]))
    files[name] = mutated(files[name], chance)
    return files


def try_folder(folder):
    problems = hani_catalog.check(folder)
    if errors(problems):
        plan([folder])
        return
    before = hani_catalog.load(folder)
    assert_download_loads(folder)
    for change in plan([folder]):
        change.save()
    assert hani_catalog.load(folder) == before
    assert plan([folder]) == []
    if {problem.rule for problem in hani_catalog.check(folder)} <= HARMLESS_TO_NEGMAS:
        assert_source_loads(folder)


@pytest.mark.parametrize("batch", range(BATCHES))
def test_mutated_files(tmp_path, batch):
    for seed in range(batch, INPUTS, BATCHES):
        files = variant(random.Random(seed))
        try:
            try_folder(write(tmp_path / str(seed) / "s", files))
        except Exception as error:
            error.add_note(f"Seed {seed}: {files}")
            raise
