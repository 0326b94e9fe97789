"""`hani-catalog export`."""

from pathlib import Path

import click

from hani_catalog.cli.common import (
    EXISTING_FOLDER,
    FOLDER,
    TREE,
    fail,
    print_problems,
    say,
)
from hani_catalog.diagnostics.problems import errors
from hani_catalog.pipeline.sets import SetError, tree_folder
from hani_catalog.support.numbers import counted


@click.command(short_help="Write the catalogue as plain Markdown.")
@click.argument("tree", type=TREE, help="A tree of scenarios, or a set file.")
@click.argument("out", type=FOLDER, help="The builder's docs folder.")
@click.option(
    "--directory-urls/--no-directory-urls",
    default=True,
    help="Link to `Name/`, and not to `Name/index.html`. Match the builder's setting.",
)
@click.option("--edit-url", default="", metavar="URL", help="The address at which the tree's files can be edited.")
@click.option("--templates", type=EXISTING_FOLDER, help="A folder of replacement templates.")
@click.option("--skip-errors", is_flag=True, help="Leave out scenarios with errors, instead of writing nothing.")
def export(
    tree: Path, out: Path, directory_urls: bool, edit_url: str, templates: Path | None, skip_errors: bool
) -> None:
    """Write the catalogue as plain Markdown and assets, for builders that run no MkDocs plugin.

    Only files that an earlier export wrote are ever replaced or removed.
    """
    from hani_catalog.commands import export as exporter
    from hani_catalog.render.layout import Options
    from hani_catalog.render.templating import TemplateError
    from hani_catalog.site.build import build_site

    try:
        source, target = tree_folder(tree).resolve(), out.resolve()
        if source.is_relative_to(target) or target.is_relative_to(source):
            raise click.UsageError("The tree and the output must not lie inside one another.")
        site = build_site(tree, Options(directory_urls, edit_url and edit_url.rstrip("/") + "/", templates))
        failures = errors(site.problems)
        print_problems(site.secrecy.public_problems(failures), err=True)
        if failures and not skip_errors:
            raise exporter.ExportError("Nothing was written. Mend the errors, or pass --skip-errors.")
        written = exporter.export(site, out)
    except SetError as error:
        fail(*error.public_text().splitlines())
    except (exporter.ExportError, TemplateError, OSError) as error:
        fail(str(error))
    for name in site.left_out():
        say(f"Left out {name}.")
    click.echo(f"Exported {counted(written, 'file')} to {out}.")
