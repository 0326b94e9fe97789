"""A contributor's whole way, with the installed commands, in a repository of their own."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.commands.diff.repository import commit, enter_new_repository, git
from tests.scenario_kit import write

SITE = "site_name: Lab\ntheme: {name: material, font: false}\nplugins: [hani-catalog]\n"
SLOPE = "type: AffineFun  # Warranty: slope times the value, plus bias\n    slope: 0.25\n    bias: 0.0"
MIN_AND_MAX = "type: LinearFun  # As in HANI's docs\n    min_value: 0.0\n    max_value: 1.0"


def command(line, status=0):
    program, *arguments = line.split()
    done = subprocess.run([Path(sys.executable).with_name(program), *arguments], capture_output=True, check=False)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout.decode()


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_new_mistake_check_fix_diff_build_install(tmp_path, monkeypatch):
    from negmas.inout import Scenario

    enter_new_repository(tmp_path, monkeypatch)
    write(tmp_path, {"mkdocs.yml": SITE})
    write(tmp_path / "docs", {"index.md": "# Lab\n"})
    buyer, seller = (Path(f"scenarios/Retail/Lathe/{party}.yml") for party in ("buyer", "seller"))

    command("hani-catalog new scenarios/Retail/Lathe")
    command("hani-catalog check --strict")
    assert "| `Retail/Lathe` | added |" in command("hani-catalog diff HEAD")
    commit()

    edit(buyer, SLOPE, MIN_AND_MAX)
    edit(seller, "500: 0.4, ", "")
    edit(buyer.with_name("_info.yaml"), "# tags: [retail]", "briefing: Hush-hush")
    problems = json.loads(command("hani-catalog check --format json", status=1))
    assert {Path(p["path"]): p["rule"] for p in problems} == {buyer: "interpolated-line", seller: "missing-value"}

    command("hani-catalog check --fix", status=1)  # It does not guess the missing score.
    assert "AffineFun  # As in HANI's docs" in buyer.read_text()
    edit(seller, "400: 0.0, ", "400: 0.0, 500: 0.5, ")
    command("hani-catalog check --strict")

    status = git("status", "--porcelain")
    review = command("hani-catalog diff HEAD")
    assert [line for line in review.splitlines() if line.startswith(("| `buyer`:", "| `seller`:"))] == [
        "| `seller`: score of `Price` = `500` | 0.4 | 0.5 |"
    ]
    assert "Nash deal" in review and "Hush-hush" not in review
    assert git("status", "--porcelain") == status

    command("mkdocs build --strict")
    page = Path("site/scenarios/Retail/Lathe/index.html").read_text("utf-8")
    assert "hani-catalog install ./Lathe --as Trade" in page and "Hush-hush" not in page
    assert Path("site/schemas/info.json").is_file()

    with zipfile.ZipFile("site/scenarios/Retail/Lathe/Lathe.zip") as download:
        download.extractall()
    command("hani-catalog install ./Lathe --as Trade --to hani")
    agent, human = Scenario.load(Path("hani/Trade/0001Trade")).ufuns
    deal = (500, 4, "Collected")
    assert (human.name, human(deal)) == ("buyer", pytest.approx(0.4 * 0.7 + 0.45))
    assert agent(deal) == pytest.approx(0.6 * 0.5 + 0.25)

    command("hani-catalog install scenarios --to hani")
    assert Scenario.load(Path("hani/Retail/Lathe")).info["briefing"] == "Hush-hush"
