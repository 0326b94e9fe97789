"""`hani-catalog run`."""

import re
import shlex
from pathlib import Path
from typing import Any

import click

from hani_catalog.agents.contestants import BUILT_IN, Agent, AgentError, check_names, find_agents
from hani_catalog.cli.common import FOLDER, fail, format_option, or_default, paths_argument, print_problems, say
from hani_catalog.diagnostics.problems import Problem, Severity, errors
from hani_catalog.results.saved_run import Terms
from hani_catalog.support.names import match, quote, suggest
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

_COUNT = click.IntRange(min=1, max=10**9)
_AMOUNT = click.FloatRange(min=0, max=1e6, min_open=True)
_GROUPS = ("player", "role", "scenario", "steps", "time_limit", "seed", "repeat", "step", "status", "at_fault")
_MOST_FAILURES_SHOWN = 20
_NOT_SAVED = {"out", "by", "format", "jobs", "max_calls", "scheduler"}
"""Options that change no result, and so are left out of the command that a saved run records."""
_ADDRESS = re.compile(r"@https?://[^,]*", re.IGNORECASE)


@click.command(short_help="Let agents and language models negotiate scenarios.")
@paths_argument
@click.option(
    "--agents",
    multiple=True,
    metavar="NAMES",
    help=f"Any of {', '.join(BUILT_IN)}, a class's import path, or `llm:MODEL@URL`, with commas between. "
    "`NAME=` in front of one renames it. The default is those five.",
)
@click.option("--against", multiple=True, metavar="NAMES", help="Opponents. Each of `--agents` meets only these.")
@click.option("--out", type=FOLDER, metavar="DIR", help="Save each negotiation here. The same command resumes.")
@click.option(
    "--repeats", type=_COUNT, metavar="N", default=1, show_default=True, help="How often each negotiation is played."
)
@click.option(
    "--steps",
    type=_COUNT,
    metavar="N",
    help="The deadline, in turns for each party. The default is 100; 10 where a language model plays; "
    "and otherwise none under `--time-limit`.",
)
@click.option("--time-limit", type=_AMOUNT, metavar="SECONDS", help="A real-time deadline. Results then vary.")
@click.option("--seed", default=Terms.seed, show_default=True, help="The same seed gives the same results.")
@click.option(
    "--share-preferences",
    is_flag=True,
    help="Give agents the other side's utility function as `opponent_ufun`, without its reserved value.",
)
@click.option("--by", multiple=True, metavar="LABEL", help="Print only a summary by `player`, `role` or another label.")
@format_option("table", "json", "csv", help="`json` and `csv` hold every figure, unrounded.")
@click.option(
    "--jobs",
    type=_COUNT,
    metavar="N",
    help="How many negotiations run at once. The default is one for each core, or 8 with language models.",
)
@click.option("--max-calls", type=_COUNT, metavar="N", help="Stop after this many calls to language models.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster that has this scheduler.")
@click.option(
    "--timeout",
    type=_AMOUNT,
    metavar="SECONDS",
    default=Terms.timeout,
    show_default=True,
    help="The seconds after which a negotiation is taken to hang, on top of any time limit.",
)
@click.option(
    "--memory",
    type=_AMOUNT,
    metavar="GB",
    default=Terms.memory,
    show_default=True,
    help="The gigabytes that a negotiation may use, beyond what its agents import. Past that, it fails.",
)
def run(paths: tuple[Path, ...], out: Path | None, by: tuple[str, ...], format: str, **options: Any) -> None:
    """Let each pairing of agents negotiate each scenario in both roles, and print the scored results.

    With more than two parties, each agent takes each role in turn, against another agent in all the other roles.
    In a pool, where only some parties meet at a time, each group that meets is played.

    A negotiation in which an agent raises or hangs counts as no deal at the deadline, and its row names the agent.
    The exit status is then 1, as it is if a scenario has errors or negotiations are left unplayed. A scenario that
    is too large for an agent is skipped for it, by name.
    """
    from hani_catalog.agents.matches import RunStopped
    from hani_catalog.agents.tournament import Means
    from hani_catalog.commands.run import Request, deadline, negotiated, scenarios_in, sets_in
    from hani_catalog.results.faults import ResultsError
    from hani_catalog.results.printing import printed

    agents, against = _agents(options["agents"], options["against"])
    terms = _terms(options, deadline(options["steps"], options["time_limit"], [*agents, *against]))
    sources = or_default(paths)
    scenarios, problems = scenarios_in(sources)
    labels = _split(by)
    _check_labels(labels, [party.name for scenario in scenarios for party in scenario.parties])
    _report(problems)

    means = Means(options["jobs"], options["scheduler"], options["max_calls"])
    command = _command(click.get_current_context())
    request = Request(scenarios, agents, against, terms, options["repeats"], means, out, command, sets_in(sources))
    resume = [f"What has been played is saved in {out}. The same command resumes."] if out else []
    try:
        scores = negotiated(request, offers=False, say=say)
    except RunStopped as error:
        fail(str(error))
    except ResultsError as error:
        print_problems(error.problems, err=True)
        fail()
    except KeyboardInterrupt:
        say(" ".join(["Stopped.", *resume]))
        raise SystemExit(130) from None

    for sentence in (*scores.skipped, *scores.causes_of_failure[:_MOST_FAILURES_SHOWN]):
        say(sentence)
    if len(scores.causes_of_failure) > _MOST_FAILURES_SHOWN:
        say(f"In all, {len(scores.failures):,} negotiations failed.")
    try:
        click.echo(printed(scores, format, labels if scores else ()), nl=False)
    except ValueError as error:  # No row has the label, as `at_fault` where nothing failed.
        fail(str(error))
    if scores.unplayed:
        fail(*scores.unplayed, *resume)
    raise SystemExit(1 if errors(problems) or scores.failures else 0)


def _agents(typed: tuple[str, ...], typed_against: tuple[str, ...]) -> tuple[list[Agent], list[Agent]]:
    option = "--agents"
    try:
        agents = find_agents(_split(typed) if typed else BUILT_IN, Path.cwd())
        option = "--against"
        against = find_agents(_split(typed_against), Path.cwd()) if typed_against else []
        check_names({*agents, *against})
    except AgentError as error:
        raise click.BadParameter(printable(str(error)), param_hint=option) from None
    return agents, against


def _terms(options: dict[str, Any], steps: int | None) -> Terms:
    names = ("seed", "timeout", "memory", "time_limit", "share_preferences")
    try:
        return Terms(steps, **{name: options[name] for name in names})
    except ValueError as error:
        raise click.UsageError(str(error)) from None


def _report(problems: list[Problem]) -> None:
    print_problems(errors(problems), err=True)
    if warnings := sum(problem.severity is Severity.WARNING for problem in problems):
        say(f"Found {counted(warnings, 'warning')} that may bear on these results; run `check`.")


def _command(context: click.Context) -> str:
    """The command as a saved run records it. Models' addresses may be private, and may hold a password."""
    words = ["hani-catalog", "run", *map(str, context.params["paths"])]
    for parameter in context.command.params:
        name = str(parameter.name)
        is_typed = context.get_parameter_source(name) is click.ParameterSource.COMMANDLINE
        if not is_typed or name == "paths" or name in _NOT_SAVED:
            continue
        value = context.params[name]
        words.append(parameter.opts[0])
        if isinstance(value, tuple):
            words.append(_ADDRESS.sub("", ",".join(value)))
        elif value is not True:
            words.append(str(value))
    return shlex.join(words)


def _split(options: tuple[str, ...]) -> list[str]:
    return [word.strip() for option in options for word in option.split(",") if word.strip()]


def _check_labels(labels: list[str], parties: list[str]) -> None:
    """Before the agents play, so that a slip does not cost the whole run."""
    known = list(dict.fromkeys([*_GROUPS, *parties]))
    for label in labels:
        if not match(label, known):
            message = f"The results will have no label {quote(label)}. {suggest(label, known)}"
            raise click.BadParameter(printable(message), param_hint="--by")
