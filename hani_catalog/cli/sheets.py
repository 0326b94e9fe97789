"""`hani-catalog sheets`."""

from pathlib import Path

import click

from hani_catalog.cli.common import FOLDER, TREE, fail, print_problems, say
from hani_catalog.diagnostics.problems import Severity, errors
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable


@click.command(short_help="Write role sheets and a teacher's key, to print.")
@click.argument("src", type=TREE, help="A scenario's folder, a tree of them, a set file or a points table.")
@click.argument("dest", type=FOLDER, help="The folder in which each scenario gets a folder of sheets.")
def sheets(src: Path, dest: Path) -> None:
    """Write a sheet for each role, and a key for the teacher, as web pages that need no other file.

    They are written whatever `publish` says, so keep DEST out of anything public. Only sheets that an earlier run
    wrote, and that nobody has edited, are ever replaced. If a scenario has errors, nothing is written.
    """
    from hani_catalog.commands import sheets as work
    from hani_catalog.pipeline.catalog import nothing_here
    from hani_catalog.pipeline.sets import tree_folder
    from hani_catalog.pipeline.table_file import is_table_file, metadata_beside

    if not is_table_file(src) and dest.resolve().is_relative_to(tree_folder(src).resolve()):
        raise click.UsageError("DEST must lie outside the scenarios' folder, or the sheets would be shared with it.")
    try:
        by_id, problems = work.prepare(src)
    except OSError as error:
        fail(f"{src} could not be read: {error}")
    by_folder = {dest / id: files for id, files in by_id.items()}
    failures = errors(problems)
    if not failures and not by_folder:
        failures = [nothing_here(src)]
    if failures:
        print_problems(failures, err=True)
        fail("Nothing was written.")

    try:
        foreign = [path for folder, files in by_folder.items() for path in work.in_the_way(folder, files)]
        if foreign:
            reasons = [f"{path} was not written by this command, or has been edited." for path in foreign]
            fail(*reasons, "Nothing was written. Move what is in the way, or choose another folder.")
        for folder, files in by_folder.items():
            work.write(folder, files)
            click.echo(printable(f"Wrote {counted(len(files) - 1, 'role sheet')} and the key to {folder}."))
    except OSError as error:
        fail(f"The sheets could not be written: {error}")
    for words in metadata_beside(src):
        say(f"Left out {words}.")
    print_problems([problem for problem in problems if problem.severity is Severity.WARNING], err=True)
