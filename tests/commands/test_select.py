"""`select`, and that the index's scripts give its answer."""

import json
import random
import shutil
import subprocess
from collections import Counter

import pytest

import hani_catalog
from hani_catalog.analysis.varied import FIGURES, REASONS
from hani_catalog.commands.select import Filters, read_available, select
from hani_catalog.render.layout import PACKAGE, Links
from hani_catalog.site.index.search_words import search_form
from tests.formats.genius_samples import HILLS
from tests.scenario_kit import FLAT, flat, run, wrapped, write

CATEGORIES = ["Homes", "Homes/Città", "Work", "🏠", "Ｗide"]


def split(folder, shares, reserved=0.0, name="Share", **info):
    """One issue, whose values give these pairs of utilities."""
    parties = {party: {name: [share[i] for share in shares]} for i, party in enumerate("AB")}
    scenario = hani_catalog.build("S", {name: range(len(shares))}, parties, dict.fromkeys("AB", reserved), info)
    hani_catalog.save(scenario, folder)


def random_tree(root, chance):
    """Small scenarios with round numbers, so that there are many ties, twins and duplicates."""
    for number in range(24):
        folder = root / chance.choice(CATEGORIES) / f"S{number}"
        if chance.random() < 0.2:
            tenant = wrapped(f"type: ExpDiscountedUFun\ndiscount: {chance.choice([0.8, 0.9])}")
            flat(folder, files={"tenant.yml": chance.choice([tenant, FLAT["tenant.yml"]])})
            continue
        issues = {f"I{i}": range(chance.randint(2, 3)) for i in range(chance.randint(1, 2))}
        parties = {}
        for party in "ABC"[: chance.choice([2, 2, 3])]:
            parties[party] = {name: [x / 4 for x in chance.sample(range(3), len(issues[name]))] for name in issues}
        info = {"tags": [chance.choice(["red", "blue"])], "authors": chance.choice([[], ["Ré & Co"]])}
        info["language"] = ["en", "pt-BR"][number % 2]
        reserved = {"A": chance.choice([0, 0, 0.25, 2])}
        hani_catalog.save(hani_catalog.build("S", issues, parties, reserved, info), folder)
    return root


def random_request(chance):
    choices = {
        "text": ["citta", "RED s1", "i1", "flat", "“a flat” ‘rent’"],
        "category": ["Homes", "🏠"],
        "tag": ["red"],
        "language": ["pt", "en"],
        "discounted": ["yes", "no"],
        "parties_max": [2],
        "issues_min": [2],
        "outcomes_min": [0, 4],
        "outcomes_max": [9, 1e6],
        "opposition_min": [0.333, 0.5],
        "opposition_max": [0.333, 0.707],
        "rational_min": [33.3, 66.7],
        "rational_max": [33.3, 50],
    }
    return {
        "filters": {name: chance.choice(values) for name, values in choices.items() if chance.random() < 0.12},
        "count": chance.choice([1, 2, 5, 9, 30]),
        "by": chance.sample(FIGURES, chance.randint(1, len(FIGURES))),
        "even": chance.random() < 0.5,
        "keep": chance.sample(REASONS, chance.randint(0, 3)),
    }


IN_THE_BROWSER = """
import { readFileSync } from "node:fs";
import { filtered } from "./query.js";
import { bibtex, setFile } from "./selection.js";
import { choose } from "./varied.js";

const { items, requests } = JSON.parse(readFileSync(0, "utf8"));
const answers = requests.map(({ filters, ...options }) => {
  const query = Object.entries(filters).map(([name, value]) => [name.replace("_", "-"), value]);
  const { chosen, skipped } = choose(filtered(items, new URLSearchParams(query)), options);
  return { ids: chosen.map((item) => item.id), skipped, file: setFile(chosen), bibtex: bibtex(chosen) };
});
console.log(JSON.stringify(answers));
"""


def scripts_answers(available, requests, folder):
    items = []
    for entry in reversed(available.entries):
        facts = entry.card.facts(Links("", directory_urls=True))
        category = search_form(available.category_titles[entry.card.category])
        items.append(facts | {"text": f"{facts['text']} {category}"})
    shutil.copytree(PACKAGE / "assets", folder)
    write(folder, {"package.json": '{"type": "module"}', "main.js": IN_THE_BROWSER})
    given = json.dumps({"items": items, "requests": requests}).encode()
    return json.loads(subprocess.run(["node", folder / "main.js"], input=given, capture_output=True, check=True).stdout)


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js runs the scripts")
@pytest.mark.parametrize("seed", range(6))
def test_the_scripts_give_the_commands_answer(tmp_path, seed):
    chance = random.Random(seed)
    available = read_available(random_tree(tmp_path / "tree", chance))
    requests = [random_request(chance) for _ in range(80)]
    answers = scripts_answers(available, requests, tmp_path / "scripts")
    assert sum(len(answer["ids"]) > 1 for answer in answers) > 20
    for request, answer in zip(requests, answers, strict=True):
        options = {"text": "", "category": "", "tag": "", "language": "", "discounted": None} | request.pop("filters")
        selection = select(available, Filters.from_options(**options), **request)
        assert answer == {
            "ids": [entry.card.id for entry in selection.entries],
            "skipped": selection.skipped,
            "file": selection.set_file(tmp_path / "tree/scenarios.set").as_text(),
            "bibtex": selection.bibtex(),
        }


def chosen(tree, *options):
    path = tree.parent / "chosen.set"
    result = run("select", tree, "--output", path, "--force", *options)
    assert result.exit_code == 0, result.output
    return sorted(scenario.id for scenario in hani_catalog.load_all(path))


NICE = [(1, 0.16), (0.3, 0.3), (0.16, 1)]


@pytest.mark.parametrize(
    ("reason", "other"),
    [
        ("duplicates", {"shares": NICE, "title": "Another story"}),
        ("twins", {"shares": NICE, "reserved": 0.1}),
        ("twins", {"shares": [(2 * b, 2 * a) for a, b in NICE], "name": "Renamed"}),
        ("twins", {"shares": [(1, 0.16), (0.34, 0.28), (0.16, 1)]}),
        ("no-deal", {"shares": [(1, 0), (0, 1)], "reserved": 0.5}),
        ("no-conflict", {"shares": [(1, 1), (0, 0)]}),
        ("unpublished", {"shares": [(1, 0), (0, 1)], "publish": "story"}),
        ("unpublished", {"shares": [(1, 0), (0, 1)], "publish": False}),
    ],
)
def test_what_is_skipped_unless_it_is_kept(tmp_path, reason, other):
    split(tmp_path / "tree/A", NICE)
    split(tmp_path / "tree/B", **other)
    assert chosen(tmp_path / "tree") == ["A"]
    assert chosen(tmp_path / "tree", "--keep", reason) == ["A", "B"]


def test_the_same_issues_with_other_preferences_are_no_twins(tmp_path):
    split(tmp_path / "tree/A", NICE)
    split(tmp_path / "tree/B", [(1, 0.16), (0.8, 0.8), (0.16, 1)])
    assert chosen(tmp_path / "tree") == ["A", "B"]


@pytest.fixture
def sizes(tmp_path):
    for size in (2, 3, 4, 5, 6, 7, 3000):
        shares = [(i / (size - 1), 1 - i / (size - 1)) for i in range(size)]
        split(tmp_path / "tree" / ("Few" if size in (3, 4) else "Many") / f"N{size}", shares)
    return tmp_path / "tree"


def test_a_freak_does_not_set_the_scale(sizes):
    assert chosen(sizes, "--count", 3, "--by", "outcomes") == ["Many/N2", "Many/N3000", "Many/N5"]


def test_categories_take_turns_until_one_runs_out(sizes):
    for count, shares in ((4, {"Few": 2, "Many": 2}), (6, {"Few": 2, "Many": 4})):
        assert Counter(id.split("/")[0] for id in chosen(sizes, "--count", count, "--even")) == shares


def test_filters_narrow_the_choice(sizes):
    assert chosen(sizes, "--category", "Many/", "--outcomes-min", 6, "--outcomes-max", "1e3") == ["Many/N6", "Many/N7"]
    assert "not 9: there are no more" in run("select", sizes, "--count", 9).stderr
    result = run("select", sizes, "--tag", "none")
    assert (result.exit_code, result.stdout) == (1, "")


def test_another_set_is_not_overwritten(sizes, tmp_path):
    arguments = ["select", sizes, "--output", tmp_path / "a.set", "--bibtex", tmp_path / "a.bib", "--count"]
    assert run(*arguments, 2).exit_code == 0
    first = (tmp_path / "a.set").read_text()
    assert json.loads(first)["hash"] in (tmp_path / "a.bib").read_text()
    assert run(*arguments, 2).exit_code == 0
    assert run(*arguments, 3).exit_code == 1
    assert (tmp_path / "a.set").read_text() == first


def test_a_scenario_with_errors_is_named_and_left_out(tmp_path):
    split(tmp_path / "tree/A", NICE)
    flat(tmp_path / "tree/B", ("tenant.yml", "1000: 0.5", "1000: x"))
    assert f"shows: {tmp_path / 'tree/B'}." in run("select", tmp_path / "tree").stderr
    assert chosen(tmp_path / "tree") == ["A"]
    assert run("select", tmp_path / "tree/B").exit_code == 1


def test_a_set_opens_beside_the_negmas_downloads(tmp_path):
    """Boxes are written otherwise for NegMAS, and so have another hash there."""
    write(tmp_path / "tree/Boxes", HILLS)
    run("select", tmp_path / "tree", "--keep", "no-conflict", "--output", tmp_path / "tree/a.set")
    hani_catalog.save(hani_catalog.load(tmp_path / "tree/Boxes"), tmp_path / "zip/Boxes")
    assert hani_catalog.content_hash(tmp_path / "zip/Boxes") != hani_catalog.content_hash(tmp_path / "tree/Boxes")
    assert len(hani_catalog.load_all(shutil.copy(tmp_path / "tree/a.set", tmp_path / "zip"))) == 1
