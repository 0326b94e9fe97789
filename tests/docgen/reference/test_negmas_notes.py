"""What the notes say about NegMAS's commands. When a fault's test fails, delete the note that reports it."""

import csv
import re
import shlex
import shutil
import subprocess

import pytest
import typer
import typer.testing
from click.testing import CliRunner


@pytest.fixture
def tournament(recipes, tmp_path, monkeypatch):
    """Runs `negmas tournament ...` beside a new tournament in `logs/dice`."""
    import dice_tournament
    from negmas.scripts.app import cli

    monkeypatch.chdir(tmp_path)
    dice_tournament.create("logs", "dice")
    return lambda line: CliRunner().invoke(cli, ["tournament", *line.split()], catch_exceptions=False)


RUN = "run --log logs --name dice --serial"
WINNERS = "winners --log logs --name dice --no-recursive"


def test_each_stage_leaves_the_files_that_the_note_lists(tournament, our_site, tmp_path):
    note = (our_site.root / "docs/_notes/negmas.md").read_text(encoding="utf-8")
    folder = tmp_path / "logs/dice"
    found = set()
    for stage, line in [("Create", None), ("Run", RUN), ("Evaluate", WINNERS)]:
        cells = re.findall(rf"^\| (.+?) \| {stage} \|", note, re.MULTILINE)
        patterns = [re.sub(r"<\w+>", "*", name) for name in re.findall("`(.+?)`", "".join(cells))]
        if line:
            assert not any(list(folder.glob(pattern)) for pattern in patterns), stage
            assert tournament(line).exit_code == 0
        for pattern in patterns:
            matches = {path.relative_to(folder).parts[0] for path in folder.glob(pattern)}
            assert matches, pattern
            found |= matches
        assert found == {path.name for path in folder.iterdir()}, stage


def test_a_second_run_repeats_nothing(tournament):
    assert "Will run 4 of 4" in tournament(RUN).output
    assert "Will run 0 of 4" in tournament(RUN).output


def test_create_is_still_broken(tournament):
    with pytest.raises(TypeError, match="missing 1 required positional argument: 'reveal_names'"):
        tournament("create")


def test_a_combined_tournament_still_needs_its_settings_copied(tournament):
    tournament("combine --dest logs/all logs/dice")
    with pytest.raises(ValueError, match="world_generator"):
        tournament("run --log logs --name all --serial")
    shutil.copy("logs/dice/params.json", "logs/all")
    assert "Tournament completed" in tournament("run --log logs --name all --serial").output


def test_combine_results_still_needs_its_destination_made(tournament, tmp_path):
    tournament(f"{RUN} --eval")
    with pytest.raises(OSError, match="non-existent directory"):
        tournament("combine-results --dest combined logs/dice")
    (tmp_path / "combined").mkdir()
    tournament("combine-results --dest combined logs/dice")
    assert "Sided" in (tmp_path / "combined/winners.csv").read_text()


def test_combine_results_still_saves_nothing_with_its_options_last(tournament, tmp_path):
    tournament(f"{RUN} --eval")
    (tmp_path / "combined").mkdir()
    assert "Saving results" in tournament("combine-results logs/dice --dest combined").output
    assert list((tmp_path / "combined").iterdir()) == []


def test_the_tournament_examples_combine_the_scores_of_both(recipes, our_site, tmp_path, monkeypatch):
    from negmas.scripts.app import cli

    monkeypatch.chdir(tmp_path)
    note = (our_site.root / "docs/_notes/negmas.md").read_text(encoding="utf-8")
    commands = "".join(re.findall(r"```sh\n(.+?)```", note, re.DOTALL))
    # All in this process, since starting NegMAS takes seconds.
    for command in commands.splitlines():
        match shlex.split(command):
            case ["python", "-c", code]:
                exec(code, {})
            case ["negmas", *arguments]:
                assert CliRunner().invoke(cli, arguments, catch_exceptions=False).exit_code == 0
            case words:
                subprocess.run(words, check=True)

    def scores(folder):
        with (tmp_path / folder / "scores.csv").open(newline="") as file:
            return [float(row["score"]) for row in csv.DictReader(file)]

    assert len(scores("combined")) == 16
    assert sorted(scores("combined")) == sorted(scores("logs/dice") + scores("logs/rematch"))


def test_negotiate_still_cannot_stop_normalising():
    from negmas.scripts.negotiate import app

    (option,) = [each for each in typer.main.get_command(app).params if each.name == "normalize"]
    assert (option.default, option.opts, option.secondary_opts) == (True, ["--normalize", "/-N"], [])


@pytest.fixture
def scenario(tmp_path, monkeypatch):
    from negmas import LinearAdditiveUtilityFunction, Scenario, make_issue, make_os

    monkeypatch.chdir(tmp_path)
    space = make_os([make_issue(["low", "fair", "high"], "Price")], name="Sale")
    ufuns = [
        LinearAdditiveUtilityFunction(
            [{"low": low, "fair": 0.7, "high": 1 - low}],
            [1.0],
            outcome_space=space,
            name=name,
            reserved_value=0.1,
        )
        for name, low in [("buyer", 1.0), ("seller", 0.0)]
    ]
    return Scenario(space, ufuns)


def test_the_negotiate_example_runs_but_still_only_on_genius_xml(our_site, scenario, tmp_path):
    from negmas.scripts.negotiate import app

    note = (our_site.root / "docs/_notes/negotiate.md").read_text(encoding="utf-8")
    example = re.search(r"^negotiate (.+)", note, re.MULTILINE)[1]
    folder = tmp_path / "my-scenario"
    scenario.to_yaml(folder)
    assert "Cannot find a domain file" in str(typer.testing.CliRunner().invoke(app, example).exception)
    shutil.rmtree(folder)
    scenario.to_genius_folder(folder)
    assert "fair" in typer.testing.CliRunner().invoke(app, example, catch_exceptions=False).output


def test_the_negotiate_subcommand_is_still_unfinished(scenario, tmp_path):
    from negmas.scripts.app import cli

    scenario.to_yaml(tmp_path / "sale")
    line = "negotiate --scenario sale --agents AspirationNegotiator,AspirationNegotiator --steps 5"
    assert "not yet implemented" in CliRunner().invoke(cli, line).output
