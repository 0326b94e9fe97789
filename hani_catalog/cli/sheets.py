"""`hani-catalog sheets`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hani_catalog.cli.common import EXISTING_FOLDER, FOLDER, TREE, fail, format_option, print_problems, say
from hani_catalog.diagnostics.problems import Severity, errors
from hani_catalog.support.files import write_atomically
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

if TYPE_CHECKING:
    from hani_catalog.render.layout import Options


@click.command(short_help="Write role sheets and a teacher's key, to print.")
@click.argument("src", type=TREE, help="A scenario's folder, a tree of them, a set file or a points table.")
@click.argument("dest", type=FOLDER, help="The folder in which each scenario gets a folder of sheets.")
@format_option(
    "html", "markdown", help="`markdown` writes each role's sheet as text, for a model's prompt, and no key."
)
@click.option("--templates", type=EXISTING_FOLDER, help="A folder of replacement templates and translations.")
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Names, one to a line or in a table's column `Name`. A column `Group`, with or without `Role`, seats them.",
)
@click.option(
    "--site",
    metavar="URL",
    help="The address of a published catalogue, which opens the students' links. It need not have the scenario.",
)
def sheets(src: Path, dest: Path, format: str, templates: Path | None, roster: Path | None, site: str | None) -> None:
    """Write a sheet for each role, and a key for the teacher, as web pages that need no other file.

    The sheets are in the scenario's `language`. They are written whatever `publish` says, so keep DEST out of anything
    public. Only sheets that an earlier run wrote, and that nobody has edited, are ever replaced. If a scenario has
    errors, nothing is written.

    With --roster and --site, it also seats a class, and writes assignments.csv, slips.html and class.json. Run it again
    with a changed roster, or with an edited assignments.csv, and everyone else keeps their seat.
    """
    if (roster is None) != (site is None):
        raise click.UsageError("--roster and --site go together: each student's link opens a page of that site.")

    from hani_catalog.commands import sheets as work
    from hani_catalog.pipeline.catalog import nothing_here
    from hani_catalog.pipeline.table_file import metadata_beside, what_was_read
    from hani_catalog.render.layout import Options, TemplateError
    from hani_catalog.support.own_files import in_the_way

    options = Options(templates=templates)
    try:
        by_id, problems = work.prepare(src, format, options)
        reading = what_was_read(src)
    except OSError as error:
        fail(f"{src} could not be read: {error}")
    except TemplateError as error:
        fail(str(error))
    failures = errors(problems)
    if not failures and not by_id:
        failures = [nothing_here(src)]
    if failures:
        print_problems(failures, err=True)
        fail("Nothing was written.")

    by_folder = {dest / id: prepared for id, prepared in by_id.items()}
    try:
        for folder in by_folder:
            if work.lies_with_scenarios(folder, src):
                reason = f"The sheets would go into {folder}, and so be shared with a scenario's own files."
                raise click.UsageError(printable(f"{reason} Choose a DEST outside the scenarios' folders."))
        paths = [folder / name for folder, prepared in by_folder.items() for name in prepared.files]
        class_files: dict[Path, bytes] = {}
        if roster and site:
            class_files, class_notes = _class_files(src, next(iter(by_folder)), roster, site, options)
            reading += class_notes
            paths += [path for path in class_files if path.suffix == ".html"]  # The others can carry no seal.
        foreign = in_the_way(paths, "sheets")
        if foreign:
            reasons = [f"{path} was not written by this command, or has been edited." for path in foreign]
            fail(*reasons, "Nothing was written. Move what is in the way, or choose another folder.")
        for line in reading:
            say(line)
        for folder, prepared in by_folder.items():
            work.write(folder, prepared.files)
            n_sheets = sum(name.startswith("role-") for name in prepared.files)
            key = " and the key" if format == "html" else ""
            click.echo(printable(f"Wrote {counted(n_sheets, 'role sheet')}{key} to {folder}."))
            if prepared.note:
                say(prepared.note)
        for path, content in class_files.items():
            write_atomically(path, content)
            click.echo(printable(f"Wrote {path}"))
    except OSError as error:
        fail(f"The sheets could not be written: {error}")
    for words in metadata_beside(src):
        say(f"Left out {words}.")
    print_problems([problem for problem in problems if problem.severity is Severity.WARNING], err=True)


def _class_files(
    src: Path, folder: Path, roster: Path, site: str, options: "Options"
) -> tuple[dict[Path, bytes], list[str]]:
    from hani_catalog.classroom.errors import ClassError
    from hani_catalog.commands.classroom import class_handouts

    try:
        files, notes = class_handouts(src, folder, roster, site, options)
    except ClassError as error:
        fail(str(error), "Nothing was written.")
    return {folder / name: content for name, content in files.items()}, notes
