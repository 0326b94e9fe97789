"""`hani-catalog export`."""

from pathlib import Path
from typing import Annotated

import typer

from hani_catalog.cli.common import print_problems
from hani_catalog.problems import errors
from hani_catalog.wording import counted, printable


def export(
    tree: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="A tree of scenarios.")],
    out: Annotated[Path, typer.Argument(file_okay=False, help="The builder's docs folder.")],
    directory_urls: Annotated[
        bool, typer.Option(help="Link to `Name/`, and not to `Name/index.html`. Match the builder's setting.")
    ] = True,
    edit_url: Annotated[str, typer.Option(help="The address at which the tree's files can be edited.")] = "",
    templates: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="A folder of replacement templates.")
    ] = None,
    skip_errors: Annotated[
        bool, typer.Option("--skip-errors", help="Leave out scenarios with errors, instead of writing nothing.")
    ] = False,
) -> None:
    """Write the catalogue as plain Markdown and assets, for builders that run no MkDocs plugin.

    Only files that an earlier export wrote are ever replaced or removed.
    """
    from hani_catalog.site import export as exporter
    from hani_catalog.site.build import build_site
    from hani_catalog.site.layout import Options
    from hani_catalog.site.templating import TemplateError

    if tree.resolve().is_relative_to(out.resolve()) or out.resolve().is_relative_to(tree.resolve()):
        raise typer.BadParameter("the tree and the output must not lie inside one another.")
    try:
        site = build_site(tree, Options(directory_urls, edit_url and edit_url.rstrip("/") + "/", templates))
        print_problems(failures := errors(site.problems), err=True)
        if failures and not skip_errors:
            raise exporter.ExportError("Nothing was written. Mend the errors, or pass --skip-errors.")
        written = exporter.export(site, out)
    except (exporter.ExportError, TemplateError, OSError) as error:
        typer.echo(printable(str(error)), err=True)
        raise typer.Exit(1) from None
    for id in site.skipped:
        typer.echo(printable(f"Left out {id}."), err=True)
    typer.echo(f"Exported {counted(written, 'file')} to {out}.")
