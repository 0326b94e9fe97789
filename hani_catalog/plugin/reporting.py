"""What a build says about the scenarios' problems, and when they stop it."""

import logging
from pathlib import Path

from mkdocs.exceptions import PluginError
from mkdocs.plugins import get_plugin_logger

from hani_catalog.diagnostics.problems import Problem, Severity, errors
from hani_catalog.site.build import Site
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

_LEVELS = {Severity.ERROR: logging.ERROR, Severity.WARNING: logging.WARNING, Severity.NOTE: logging.INFO}

log = get_plugin_logger("hani-catalog")


def report(site: Site, *, skip_broken: bool, serving: bool) -> None:
    """Log the site's problems. Errors stop a build, unless broken scenarios are to be skipped."""
    for failure in site.agent_failures:
        log.info("%s", printable(failure))

    # What is skipped is expected to be broken, and must not fail a strict build.
    excused, others = [], []
    left_out = set(site.skipped.values())
    for problem in site.problems:
        path = problem.location.path
        is_left_out = problem.severity is Severity.ERROR or left_out & {path, str(Path(path).parent)}
        if skip_broken and is_left_out:
            excused.append(problem)
        else:
            others.append(problem)

    if not serving:  # A build's log may be public. A server's is read by the author.
        excused = list(site.secrecy.public_problems(excused))
        others = list(site.secrecy.public_problems(others))
    _log(excused, highest=logging.INFO)
    _log(others, highest=logging.ERROR)

    failures = errors(site.problems)
    if failures and not skip_broken and not serving:
        raise PluginError(f"Found {counted(len(failures), 'error')}. Mend them, or set 'on_error: skip'.")
    for name in site.left_out():
        log.info("Left out %s because of errors.", name)


def _log(problems: list[Problem], highest: int) -> None:
    for problem in problems:
        level = min(_LEVELS[problem.severity], highest)
        log.log(level, "%s", "\n".join([str(problem), *problem.excerpt()]))
