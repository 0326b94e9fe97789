"""The command's table of subcommands."""

from importlib import import_module

import click

from hani_catalog.cli.common import stopping_on_errors

SECTIONS = {
    "Make scenarios": ("new", "generate", "convert"),
    "Check them": ("check", "stats", "diff"),
    "Publish and hand out": ("init", "export", "sheets", "select"),
    "Have them negotiated": ("run", "install", "play"),
    "Judge the results": ("score", "rank"),
}
"""Each subcommand, under what people come to do. It is the function of that name, in the module of that name."""


class _Subcommands(click.Group):
    """Imports only the subcommand that is run, so that each new one costs the others nothing."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in self.list_commands(ctx) else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand:
            # Click suggests only among the commands that were added beforehand.
            raise click.NoSuchCommand(args[0], possibilities=self.list_commands(ctx), ctx=ctx) from None

    def invoke(self, ctx: click.Context) -> object:
        with stopping_on_errors():
            return super().invoke(ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for heading, names in SECTIONS.items():
            rows = [(name.ljust(width), _load(name).get_short_help_str()) for name in names]
            with formatter.section(heading):
                formatter.write_dl(rows)


def _load(name: str) -> click.Command:
    module = import_module(f"hani_catalog.cli.{name}")
    command: click.Command = getattr(module, name)
    return command


@click.group("hani-catalog", cls=_Subcommands, context_settings={"max_content_width": 100})
@click.version_option(package_name="hani-catalog", message="%(version)s")
def app() -> None:
    """Make, check and publish negotiation scenarios, have them negotiated, and score and rank the results.

    The exit status is 0 if all is well, 1 for errors, and 2 for wrong usage.
    """
