"""`hani-catalog run`."""

from pathlib import Path

import click

from hani_catalog.agents.contestants import BUILT_IN, AgentError, find_agents
from hani_catalog.agents.games import Terms
from hani_catalog.cli.common import format_option, or_default, paths_argument, print_problems, say
from hani_catalog.diagnostics.problems import Severity, errors
from hani_catalog.support.names import match, quote, suggest
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

_COUNT = click.IntRange(min=1)
_AMOUNT = click.FloatRange(min=0, max=1e6, min_open=True)
_GROUPS = ("player", "role", "scenario", "steps", "seed", "step")


@click.command(short_help="Let NegMAS's agents negotiate scenarios.")
@paths_argument
@click.option(
    "--agents",
    multiple=True,
    metavar="NAMES",
    help=f"Any of {', '.join(BUILT_IN)}, or a class's import path, with commas between. The default is those five.",
)
@click.option(
    "--steps", type=_COUNT, default=Terms.steps, show_default=True, help="The deadline, in turns for each party."
)
@click.option("--seed", default=Terms.seed, show_default=True, help="The same seed gives the same results.")
@click.option("--by", multiple=True, metavar="LABEL", help="Print only a summary by `player`, `role` or another label.")
@format_option("table", "json", "csv", help="`json` and `csv` hold every figure, unrounded.")
@click.option("--jobs", type=_COUNT, help="How many negotiations run at once. The default is one for each core.")
@click.option("--timeout", type=_AMOUNT, default=Terms.timeout, show_default=True, help="Seconds for a negotiation.")
@click.option("--memory", type=_AMOUNT, default=Terms.memory, show_default=True, help="Gigabytes for a negotiation.")
def run(
    paths: tuple[Path, ...],
    agents: tuple[str, ...],
    steps: int,
    seed: int,
    by: tuple[str, ...],
    format: str,
    jobs: int | None,
    timeout: float,
    memory: float,
) -> None:
    """Play each pairing of agents in both roles, and print the rows that `score` prints.

    With more than two parties, each agent takes each role in turn, against another agent in all the other roles.

    A scenario that is too large for an agent is skipped for it, by name. A scenario with errors, or a negotiation
    in which an agent raises or hangs, gives no row: it is reported on standard error, and the exit status is 1.
    """
    from hani_catalog.commands.run import negotiated, scenarios_in
    from hani_catalog.results.printing import printed

    try:
        contestants = find_agents(_split(agents) if agents else BUILT_IN, Path.cwd())
    except AgentError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--agents") from None
    scenarios, problems = scenarios_in(or_default(paths))
    labels = _split(by)
    _check_labels(labels, [party.name for scenario in scenarios for party in scenario.parties])
    faults = errors(problems)
    print_problems(faults, err=True)
    if warnings := sum(problem.severity is Severity.WARNING for problem in problems):
        click.echo(f"Found {counted(warnings, 'warning')} that may bear on these results; run `check`.", err=True)

    terms = Terms(steps=steps, seed=seed, timeout=timeout, memory=memory)
    scores = negotiated(scenarios, contestants, terms, jobs, offers=False)
    for sentence in (*scores.skipped, *scores.failures):
        say(sentence)
    click.echo(printed(scores, format, labels if scores else ()), nl=False)
    raise SystemExit(1 if faults or scores.failures else 0)


def _split(options: tuple[str, ...]) -> list[str]:
    return [word.strip() for option in options for word in option.split(",") if word.strip()]


def _check_labels(labels: list[str], parties: list[str]) -> None:
    """Before the agents play, so that a slip does not cost the whole run."""
    known = list(dict.fromkeys([*_GROUPS, *parties]))
    for label in labels:
        if not match(label, known):
            message = f"The results will have no label {quote(label)}. {suggest(label, known)}"
            raise click.BadParameter(printable(message), param_hint="--by")
