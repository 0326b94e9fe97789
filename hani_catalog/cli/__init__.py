"""The `hani-catalog` command. Each module here is one thin subcommand.

It is built on click and not typer, whose imports alone would take a third of the time of a small check.
"""

import gc
import io
import os
import sys


def main() -> None:
    # Starting numpy's threads takes a fifth of a short command, and our work is spread over processes instead.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    from hani_catalog.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.freeze()  # What is imported lives to the end, so spare the collector, and the exit, from walking it.
    gc.enable()
    app()
