"""Joins a command line and its written notes into a page."""

from collections import defaultdict

from hani_catalog.reference.cli import outline
from hani_catalog.reference.cli.mentions import Mentions
from hani_catalog.reference.cli.reader import read_cli
from hani_catalog.reference.notes import read_notes
from hani_catalog.reference.project import Project
from hani_catalog.reference.rendering import render
from hani_catalog.reference.targets import CliTarget, Page


def cli_page(target: CliTarget, project: Project) -> Page:
    cli = project.remembered(target, lambda: read_cli(target, project))
    commands = {command["path"]: command for command in outline.all_commands(cli["root"])}
    notes: dict[str, list[str]] = defaultdict(list)
    warnings: list[str] = []
    for note in read_notes(target, project.root):
        subject = commands.get(note.subject or target.name)
        if subject is None:
            warnings.append(note.warning(f"this note is about '{note.subject}', which is not a command"))
            continue
        text, stale = note.linked(Mentions(cli["root"], subject).anchor)
        notes[subject["path"]].append(text)
        warnings += stale
    markdown = render("cli.md.jinja", cli=cli, notes=notes, outline=outline)
    return Page(target.page_path, markdown, warnings)
