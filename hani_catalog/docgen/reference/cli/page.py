"""Joins a command line and its written notes into a page."""

from collections import defaultdict
from html import escape

from hani_catalog.docgen.reference.cli import outline
from hani_catalog.docgen.reference.cli.mentions import Mentions
from hani_catalog.docgen.reference.cli.model import Command, Parameter
from hani_catalog.docgen.reference.cli.reader import read_cli
from hani_catalog.docgen.reference.notes import read_notes
from hani_catalog.docgen.reference.project import Project
from hani_catalog.docgen.reference.rendering import inline_html, render
from hani_catalog.docgen.reference.search import SearchEntry
from hani_catalog.docgen.reference.targets import CliTarget, ReferencePage


def cli_page(target: CliTarget, project: Project) -> ReferencePage:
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
    search_entries = [
        _search_entry(command, parameter)
        for command in commands.values()
        for parameter in (*command["arguments"], *command["options"])
    ]
    return ReferencePage(target.page_path, markdown, warnings, search_entries)


def _search_entry(command: Command, parameter: Parameter) -> SearchEntry:
    """A parameter's row.

    The text names the command, since several may have the same option. It is one paragraph, because a result
    shows only the paragraphs that match.
    """
    spellings = ", ".join(parameter["names"] + parameter["negations"])
    facts = [parameter["help"]]
    if parameter["choices"]:
        facts.append(f"Choices: {', '.join(parameter['choices'])}.")
    if parameter["envvars"]:
        facts.append(f"Environment: {', '.join(parameter['envvars'])}.")
    text = f"<p><code>{escape(command['path'])}</code> {inline_html(' '.join(facts))}</p>"
    return SearchEntry(anchor=outline.parameter_anchor(command, parameter), title=escape(spellings), text=text)
