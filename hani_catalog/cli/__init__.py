"""The `hani-catalog` command. Each module here is one thin subcommand."""

import io
import sys


def main() -> None:
    from hani_catalog.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    app()
