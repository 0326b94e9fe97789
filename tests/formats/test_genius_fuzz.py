"""Any damage to a Genius, GeniusWeb or NegoLog folder gives problems or a scenario. FUZZ_ROUNDS lengthens the run."""

import os
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import errors
from hani_catalog.formats.common.changes import Changes
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.registry import WRITABLE
from hani_catalog.pipeline.examine import examine
from hani_catalog.pipeline.tree import walk
from tests.formats.genius_samples import BOAT, FAIRS, HILLS, MARKET, STALL, fair, repository
from tests.scenario_kit import write

NUMBERS = ["0", "-1", "3", "0.5", "1e-320", "1e-14", "1e15", "-1e15", "1e400", "4000", "NaN", "", "1,5", "9" * 5000]
PIECES = ["null", "[]", "{}", "true", '""', '"max"', '"real"', '"integer"', "<", "&", "&#0;", "\0", '"\\ud800"', "<a/>"]
TOKENS = re.compile(r'"[^"\n]*"|[-\d.]+|\w+|\W')


def damaged(text, chance):
    if chance.random() < 0.25:
        lines = text.splitlines(keepends=True)
        lines[chance.randrange(len(lines))] = chance.choice(["", *lines]) * chance.randint(1, 2)
        return "".join(lines) or text
    numeric = chance.random() < 0.6
    spot = chance.choice(
        list((re.compile(r"-?\d[\d.]*") if numeric else TOKENS).finditer(text)) or [TOKENS.match(text)]
    )
    new = chance.choice(NUMBERS if numeric else chance.choice([PIECES, TOKENS.findall(text)]))
    return text[: spot.start()] + new + text[spot.end() :] or text


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("base", [BOAT, HILLS, STALL, MARKET], ids=["additive", "nonlinear", "geniusweb", "negolog"])
def test_damage_gives_problems_or_a_scenario(base):
    verdicts = set()
    for seed in range(int(os.environ.get("FUZZ_ROUNDS", 200))):
        chance, texts = random.Random(seed), dict(sorted(base.items()))
        for name in chance.choices(list(texts), k=chance.randint(1, 3)):
            texts[name] = damaged(texts[name], chance)
        examined = examine(Folder("s", Path("s"), {name: text.encode() for name, text in texts.items()}))
        if base is MARKET and not any("issueWeights" in text for text in texts.values()):
            assert [problem.rule for problem in examined.problems] == ["ignored-file"], seed
            continue
        assert examined.analysis or errors(examined.problems), seed
        verdicts.add(bool(examined.analysis))
        for format in WRITABLE.values() if examined.analysis else ():
            with suppress(CannotExpress):
                format.write(examined.analysis.scenario, changes=Changes())
    assert verdicts == {True, False}


@pytest.mark.filterwarnings("error")
def test_damage_to_several_domains_loses_no_file_in_silence(tmp_path):
    base = FAIRS | fair("x", "p", "q") | repository("", x=["p", "q"])
    base |= {f"boat-{name}": text for name, text in BOAT.items()}
    counts = set()
    for seed in range(int(os.environ.get("FUZZ_ROUNDS", 100))):
        chance, texts = random.Random(seed), dict(sorted(base.items()))
        for name in chance.choices(list(texts), k=chance.randint(1, 3)):
            texts[name] = damaged(texts[name], chance)
        tree = walk(write(tmp_path, texts), boundary=tmp_path)
        results = [examine(folder) for folder in tree.folders]
        assert all(examined.analysis or errors(examined.problems) for examined in results), seed
        used = {name for folder in tree.folders for name in folder.files}
        reported = {Path(problem.location.path).name for problem in tree.problems}
        assert used | reported >= texts.keys() - {"domainrepository.xml"}, seed
        counts.add(sum(bool(examined.analysis) for examined in results))
    assert {3, 4} <= counts
