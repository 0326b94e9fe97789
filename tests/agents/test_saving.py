"""Saving a run, resuming it, and checking it before it is published."""

import json
import os
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from hani_catalog import load_all, run
from hani_catalog.agents.audit import check_run
from hani_catalog.agents.contestants import find_agents
from hani_catalog.agents.saving import RunFolder
from hani_catalog.results.faults import ResultsError
from hani_catalog.results.saved_run import Ending, Plan, SavedAgent, SavedScenario, Terms, read_plan
from tests.scenario_kit import FLAT, ROOT, flat, write
from tests.scenario_kit import run as command

OPTIONS = ["--agents", "MiCRO,Conceder", "--steps", "20", "--repeats", "2", "--jobs", "1", "--format", "json"]
PROGRAM = Path(sys.executable).with_name("hani-catalog")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    flat(folder / "tree/Homes/Flat")
    done = command("run", folder / "tree", *OPTIONS, "--out", folder / "out")
    assert done.exit_code == 0
    (folder / "printed").write_text(done.stdout)
    return folder


@pytest.fixture
def saved(original, tmp_path):
    """A copy of a whole run of eight negotiations, with its tree."""
    return shutil.copytree(original, tmp_path / "copy")


def again(saved, *more, tree="tree"):
    return command("run", saved / tree, *OPTIONS, "--out", saved / "out", *more)


def lines(saved):
    return (saved / "out/results.jsonl").read_bytes().splitlines(keepends=True)


def rewrite(saved, content):
    (saved / "out/results.jsonl").write_bytes(b"".join(content))


def test_a_whole_run_is_printed_again_and_not_played(saved, monkeypatch):
    monkeypatch.setattr("hani_catalog.agents.processes.Process", None)
    rewrite(saved, [b"".join(lines(saved)).rstrip()])  # As some editors leave it.
    done = again(saved)
    assert done.stdout == (saved / "printed").read_text()
    assert "already has 8 of these 8" in done.stderr
    assert sorted(path.name for path in (saved / "out").iterdir()) == ["results.jsonl", "run.json"]


@pytest.mark.parametrize(("kept", "zeros"), [(50, 0), (4, 99)])
def test_a_run_cut_short_in_a_line_resumes_to_the_same_results(saved, kept, zeros):
    whole = lines(saved)
    rewrite(saved, [*whole[:3], whole[3][:kept], bytes(zeros)])
    assert again(saved).stdout == (saved / "printed").read_text()
    assert lines(saved) == whole


@pytest.mark.skipif(os.name != "posix", reason="It needs signals.")
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_a_run_that_is_stopped_keeps_what_it_played_and_leaves_no_worker(tmp_path, stop):
    flat(tmp_path / "Flat")
    arguments = ["run", tmp_path / "Flat", "--agents", "Linear,tests.agents.unruly.Stalls", "--out", tmp_path / "out"]
    arguments += ["--jobs", "1"]
    # A shell's background jobs ignore SIGINT, and so would the run if pytest is one.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [PROGRAM, *arguments], cwd=ROOT, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c
    ) as running:
        assert running.stderr.readline() == "Stalling.\n"
        while not (tmp_path / "out/results.jsonl").read_bytes():
            assert running.poll() is None
        running.send_signal(getattr(signal, stop))
        # The worker holds the pipe open, so its end comes only with the worker's.
        said = running.communicate(timeout=60)[1]
    assert ("The same command resumes" in said) == (stop == "SIGINT")
    with RunFolder(tmp_path / "out", Ending) as folder:
        assert [row.agents for row in folder.rows.values()] == [("Linear", "Linear")]


@pytest.mark.skipif(os.name != "posix", reason="It needs a limit on the size of files.")
def test_a_full_disk_stops_the_run_and_the_same_command_finishes_it(saved):
    import resource

    whole = lines(saved)
    room = len(b"".join(whole[:5])) + 10
    shutil.rmtree(saved / "out")
    done = subprocess.run(
        [PROGRAM, "run", saved / "tree", *OPTIONS, "--out", saved / "out"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "Make room, and give the same command again" in done.stderr
    assert "already has 5 of these 8" in again(saved).stderr
    assert lines(saved) == whole


def test_more_agents_scenarios_and_repeats_add_only_what_is_missing(saved):
    before = lines(saved)
    flat(saved / "tree/Homes/Other", ("tenant.yml", "0.35", "0.3"))
    # Ids start from the folder that is given, so here the saved "Homes/Flat" is "Flat".
    done = again(saved, "--agents", "Linear", "--repeats", 3, tree="tree/Homes")
    assert done.exit_code == 0
    assert lines(saved)[:8] == before
    assert len(lines(saved)) == len(check_run(saved / "out", load_all(saved / "tree")).scores) == 2 * 9 * 3
    assert len(read_plan(saved / "out").commands) == 2


def test_asking_for_less_drops_nothing(saved):
    assert len(json.loads(again(saved, "--repeats", 1).stdout)) == 4
    assert len(check_run(saved / "out", load_all(saved / "tree")).scores) == 8


def link_the_rows(saved):
    (saved / "out/results.jsonl").rename(saved / "elsewhere")
    (saved / "out/results.jsonl").symlink_to(saved / "elsewhere")


def swap_the_parties(saved):
    names = {"landlord": "tenant", "tenant": "landlord"}
    files = {f"{new}.yml": FLAT[f"{old}.yml"].replace(old, new) for old, new in names.items()}
    write(saved / "tree/Homes/Flat", files | {"_info.yaml": "title: Swapped"})


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        (None, ["--steps", 21], "played with --steps 20, not --steps 21"),
        (None, ["--seed", 1], "--seed 0, not --seed 1"),
        (None, ["--share-preferences"], "no --share-preferences, not --share-preferences"),
        (lambda saved: flat(saved / "tree/Homes/Flat", ("tenant.yml", "0.35", "0.3")), [], "Homes/Flat has changed"),
        (swap_the_parties, [], "parties have been renamed"),
        (lambda saved: (saved / "out/run.json").unlink(), [], "no run.json"),
        (lambda saved: (saved / "out/run.json").write_text('{"format": "hani-catalog-run", "version": 2}'), [], "Upgr"),
        (lambda saved: rewrite(saved, [b"{\n", *lines(saved)]), [], "results.jsonl:1"),
        (lambda saved: rewrite(saved, lines(saved) * 2), [], "Line 9"),
        (lambda saved: rewrite(saved, [line.replace(b"\n", b"\r") for line in lines(saved)]), [], "another form"),
        (lambda saved: rewrite(saved, [b"[", b",".join(map(bytes.strip, lines(saved))), b"]"]), [], "another form"),
        (lambda saved: rewrite(saved, [b"".join(lines(saved)).decode().encode("utf-16")]), [], "another form"),
        (lambda saved: rewrite(saved, [*lines(saved), b"My notes"]), [], "results.jsonl:9"),
        (lambda saved: rewrite(saved, [*lines(saved), b'{"scenario": 3}']), [], "results.jsonl:9"),
        (link_the_rows, [], "is a link"),
    ],
)
def test_another_run_is_refused_and_the_folder_is_left_alone(saved, change, options, words):
    if change:
        change(saved)
    before = {path: path.read_bytes() for path in (saved / "out").iterdir()}
    done = again(saved, *options)
    assert (done.exit_code, done.stdout) == (1, "")
    assert words in done.stderr
    assert {path: path.read_bytes() for path in (saved / "out").iterdir()} == before


def test_another_agent_under_a_saved_name_is_refused(saved):
    with pytest.raises(RuntimeError, match=r"Its agent 'MiCRO' is 'negmas\.sao:MiCRONegotiator'"):
        run(saved / "tree", "MiCRO=Linear", steps=20, out=saved / "out")


MODULE = """\
from negmas.sao import SAONegotiator

PATIENCE = 3

def target():
    return PATIENCE + 1

class Mine(SAONegotiator):
    def aim(self):
        return target()
"""


@pytest.mark.parametrize(
    ("edited", "is_the_same"),
    [
        (MODULE.replace("return target()", "return 0"), False),
        (MODULE.replace("+ 1", "+ 2"), False),
        (MODULE.replace("= 3", "= 4"), False),
        (f"import math\n{MODULE}\nHASTE = 2\n\nclass Another(Mine):\n    haste = HASTE\n", True),
    ],
)
def test_an_agent_counts_as_edited_if_any_code_in_its_file_that_it_uses_is(tmp_path, monkeypatch, edited, is_the_same):
    hashes = []
    for name, code in {"before": MODULE, "after": edited}.items():
        (tmp_path / f"{name}.py").write_text(code)
        monkeypatch.syspath_prepend(tmp_path)
        (agent,) = find_agents([f"{name}.Mine"])
        hashes.append(agent.saved().code)
        del sys.modules[name]
    assert (hashes[0] == hashes[1]) == is_the_same


def test_other_files_in_the_folder_are_left_alone(saved):
    write(saved / "out", {".lock": "Mine"})
    assert again(saved).exit_code == 0
    assert (saved / "out/.lock").read_text() == "Mine"


@pytest.mark.parametrize("seats", [2, 3, 5])
@pytest.mark.parametrize("skipped", [{}, {"B": "Too large"}])
def test_a_plan_s_size_is_the_number_of_its_negotiations(seats, skipped):
    groups = (tuple("pqrst"[:seats]), tuple("uvwxy"[:seats]))
    scenario = SavedScenario("Flat", "", (), {}, groups, skipped)
    agents = tuple(SavedAgent(name, name) for name in "ABC")
    pairings = (("A", "A"), ("A", "B"), ("B", "A"), ("B", "B"), ("C", "A"))
    plan = Plan(terms=Terms(), repeats=3, agents=agents, pairings=pairings, scenarios=(scenario,))
    assert plan.size() == len(list(plan.keys(scenario)))


def test_a_second_run_in_the_same_folder_is_refused(saved):
    with RunFolder(saved / "out", Ending):
        assert "Another run is writing" in again(saved).stderr


def edit_row(**changes):
    def edit(saved):
        first, *others = lines(saved)
        row = json.loads(first)
        assert row["status"] == "agreed"
        row |= {name: change(row) for name, change in changes.items()}
        rewrite(saved, [json.dumps(row).encode() + b"\n", *others])

    return edit


def edit_plan(change):
    def edit(saved):
        plan = json.loads((saved / "out/run.json").read_text())
        change(plan)
        (saved / "out/run.json").write_text(json.dumps(plan))

    return edit


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda saved: rewrite(saved, lines(saved)[1:]), "incomplete: it has 7 of its 8"),
        (lambda saved: rewrite(saved, [*lines(saved)[1:], lines(saved)[1]]), "has an earlier line"),
        (lambda saved: flat(saved / "tree/Homes/Flat", ("tenant.yml", "0.35", "0.3")), "has changed"),
        (swap_the_parties, "renamed"),
        (edit_row(deal=lambda row: row["offers"][0][2]), "not the last offer"),
        (edit_row(offers=lambda row: []), "not the last offer"),
        (edit_row(step=lambda row: 0), "out of order"),
        (edit_row(step=lambda row: 20), "after the deadline"),
        (edit_row(status=lambda row: "no deal"), "but it has a deal"),
        (edit_row(offers=lambda row: [[0, 0, [1, 2, 3]], *row["offers"][1:]]), "not an outcome"),
        (edit_row(offers=lambda row: [[0, 1, row["deal"]]], step=lambda row: 0), "before every party could accept"),
        (edit_row(step=lambda row: row["step"] + 1), "the last offer was accepted at step"),
        (edit_row(repeat=lambda row: 2), "not among those"),
        (edit_row(parties=lambda row: row["parties"][::-1]), "no negotiation between"),
        (edit_row(at_fault=lambda row: 5), "blames a seat"),
        (edit_plan(lambda plan: plan.update(repeats=10**9)), "incomplete"),
        (edit_plan(lambda plan: plan.update(pairings=[["MiCRO", "Nobody"]])), "not listed"),
        (edit_plan(lambda plan: plan["terms"].update(steps=0)), "above 0"),
        (edit_plan(lambda plan: plan["scenarios"][0].update(parties=dict.fromkeys(range(251), ""))), "over 250"),
        (edit_row(status=lambda row: "x" * 999), "x…. Delete it"),
        (edit_plan(lambda plan: plan["scenarios"][0].update(skipped={"MiCRO": "Too hard"})), "any agent can play"),
        (edit_plan(lambda plan: plan["scenarios"][0].update(id="Gone", hash="0" * 12)), "not in the catalogue"),
    ],
)
def test_the_check_refuses_a_run_that_cannot_be_trusted(saved, change, words):
    change(saved)
    with pytest.raises(ResultsError, match=words):
        check_run(saved / "out", load_all(saved / "tree"))


def test_the_check_scores_a_run_that_has_been_moved_reordered_and_saved_on_windows(saved):
    (saved / "tree/Homes/Flat").rename(saved / "tree/Lease")
    (saved / "tree/Lease/landlord.yml").rename(saved / "tree/Lease/the_landlord.yml")
    rewrite(saved, [b"\xef\xbb\xbf", *(line.replace(b"\n", b"\r\n") for line in lines(saved)[::-1]), b"\r\n"])
    edit_plan(lambda plan: plan["agents"][0].update(source="no_such_module.Agent"))(saved)

    scores = check_run(saved / "out", load_all(saved / "tree")).scores

    assert scores[0].analysis.parties == ("tenant", "landlord")
    printed = json.loads((saved / "printed").read_text())
    assert [score.utilities[::-1] for score in scores] == [row["utilities"] for row in printed]
    assert [score.labels for score in scores] == [row["labels"] for row in printed]
