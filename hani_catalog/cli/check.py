"""`hani-catalog check`."""

import json
import os
import sys
from pathlib import Path

import click

from hani_catalog.cli.common import (
    fail,
    format_option,
    or_default,
    paths_argument,
    print_problems,
    say,
    tally,
)
from hani_catalog.diagnostics.problems import Problem, Severity
from hani_catalog.formats.cells.reading import Reading
from hani_catalog.pipeline.catalog import Catalog, survey
from hani_catalog.pipeline.table_file import reading_of
from hani_catalog.site.leaderboard.runs import trees_and_runs, with_runs
from hani_catalog.support.git import GitError
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable


@click.command(short_help="Report every problem in scenarios.")
@paths_argument
@format_option("text", "json", "github", help="`github` annotates a pull request, and withholds what a site would.")
@click.option("--strict", is_flag=True, help="Exit with 1 for warnings too.")
@click.option("--fix", is_flag=True, help="Make the mechanical repairs, then report what is left.")
@click.option("--diff", is_flag=True, help="Print those repairs as a patch, and change nothing.")
@click.option("--tracked", is_flag=True, help="Pass over the files that git does not track, as a hook should.")
@click.option("--explain", is_flag=True, help="Print a points table with the role that each cell was given.")
def check(
    paths: tuple[Path, ...], format: str, strict: bool, fix: bool, diff: bool, tracked: bool, explain: bool
) -> None:
    """Report every problem in scenarios, with where it is and how to mend it.

    `--fix` makes only the repairs after which NegMAS reads what was meant. It keeps comments, layout and
    line ends, and never guesses at a weight or a missing value.

    Given one points table, it first says what it read: the parties, the issues and the values of no deal.

    A path may also be a saved run, or a folder of them. Each is scored again from its offers against the other paths,
    or against `scenarios`, and is refused if it is incomplete or a scenario has changed.

    In GitHub Actions, `--format github` also lists the problems in the job's summary.
    """
    given_trees, runs = trees_and_runs(paths)
    trees = or_default(given_trees)
    _check_usage(trees, format, needs_folders=fix or diff or tracked, diff=diff, explain=explain)
    prints_problems = format == "text" and not diff
    reading = reading_of(trees[0]) if prints_problems and len(trees) == 1 else None
    if explain and reading is None:
        raise click.UsageError("--explain takes one points table of any name, or a scenario's folder that reads one.")

    saved = True
    try:
        if fix or diff:
            saved = _repair(trees, preview=diff, tracked=tracked)
        catalog = _survey(trees, runs, tracked)
    except GitError as error:
        raise click.UsageError(printable(f"--tracked needs a git repository. {error}")) from error
    problems = catalog.problems
    if format == "json":
        click.echo(json.dumps([problem.as_row() for problem in problems], indent=1))
    elif format == "github":
        _print_for_github(catalog.secrecy.public_problems(problems))
    elif prints_problems:
        if reading:
            _print_reading(reading, explain)
        print_problems(problems)
    if runs:
        say(f"Checked {counted(len(runs), 'saved run')}.")
    say(f"Found {tally(problems)}; {counted(len(catalog.scenarios), 'scenario')} can be used.")
    if not diff:
        _mention_repairs(problems, were_tried=fix)
    raise SystemExit(int(not saved or _fails(problems, strict)))


def _check_usage(trees: list[Path], format: str, needs_folders: bool, diff: bool, explain: bool) -> None:
    if diff and format != "text":
        raise click.UsageError("--diff prints a patch, so it takes no --format.")
    if needs_folders and any(path.is_file() for path in trees):
        raise click.UsageError("--fix, --diff and --tracked work on folders. Give the folder that holds the scenarios.")
    if explain and (format != "text" or diff):
        raise click.UsageError("--explain prints a table as text, so it takes no --format and no --diff.")


def _mention_repairs(problems: list[Problem], were_tried: bool) -> None:
    repairable = sum(bool(problem.repairs) for problem in problems)
    if repairable and were_tried:
        from hani_catalog.commands.repair import LEFT_ALONE

        say(LEFT_ALONE)
    elif repairable:
        say(f"--fix can mend up to {repairable:,} of these; --diff shows how.")


def _fails(problems: list[Problem], strict: bool) -> bool:
    failing = {Severity.ERROR, Severity.WARNING} if strict else {Severity.ERROR}
    return any(problem.severity in failing for problem in problems)


def _print_reading(reading: Reading, explain: bool) -> None:
    if explain:
        click.echo("\n".join(reading.explained()))
    for line in reading.summary:
        say(line)


def _repair(trees: list[Path], preview: bool, tracked: bool) -> bool:
    """Make the repairs, or print them as a patch. False if one is left that should have been made."""
    from hani_catalog.commands.repair import git_commands, plan, plan_tracked, save

    repairs = plan_tracked(trees) if tracked else plan(trees)
    saved = True
    if preview:
        _print_patch([line for repair in repairs for line in repair.patch()])
    else:
        saved = save(repairs, say)
    left_to_user = git_commands(repairs)
    for line in left_to_user:
        say(line)
    if preview:
        say(f"--fix would repair {counted(sum(len(repair.rewrites) for repair in repairs), 'file')}.")
    elif tracked and left_to_user:
        return False  # What a hook prints is shown only if it fails.
    return saved


def _print_patch(lines: list[str]) -> None:
    if sys.stdout.isatty():
        lines = [printable(line.rstrip("\r\n")) + "\n" for line in lines]
    click.echo("".join(lines).encode(errors="surrogateescape"), nl=False)


def _survey(trees: list[Path], runs: list[Path], tracked: bool) -> Catalog:
    if not tracked:
        return with_runs(survey(trees, figures=False), trees, runs)
    from hani_catalog.commands.repair.git import only_tracked

    with only_tracked([*trees, *runs]) as copies:
        tracked_trees, tracked_runs = trees_and_runs(copies)
        return with_runs(survey(tracked_trees, figures=False), tracked_trees, tracked_runs)


def _print_for_github(problems: list[Problem]) -> None:
    from hani_catalog.commands.check import annotation, job_summary

    click.echo("".join(map(annotation, problems)), nl=False)
    path = os.environ.get("GITHUB_STEP_SUMMARY")
    if not path or not problems:
        return
    try:
        with Path(path).open("ab") as summary:
            summary.write(job_summary(problems).encode())
    except OSError as error:
        fail(f"error: The job's summary cannot be written: {error}")
