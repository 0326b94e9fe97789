"""A new scenario's files, from a points table that stands by itself."""

from dataclasses import replace
from pathlib import Path

from hani_catalog.commands.new.contents import INFO, Contents
from hani_catalog.formats.info.writer import info_document
from hani_catalog.formats.yaml.output import dump
from hani_catalog.model import Info
from hani_catalog.pipeline.table_file import load_table, metadata_beside, table_folder

_SUGGESTIONS = """\
# The issues and the points are in {table}. The words go here: take the # off the lines that you need.
# short_description: One sentence, for the index.
# long_description: What every party knows.
# role_descriptions:
"""


def around_table(source: Path, folder: Path) -> Contents:
    """The table as it is, so that its author can go on editing it, and a start on its words."""
    scenario = load_table(source)
    [(name, content)] = table_folder(source).files.items()
    assert isinstance(content, bytes)

    titled = replace(scenario, info=Info(title=folder.name, publish=scenario.info.publish))
    roles = dump({party.name: "What only this party knows." for party in scenario.parties}).decode()
    text = dump(info_document(titled, private=True)).decode() + _SUGGESTIONS.format(table=name)
    text += "".join(f"#   {line}\n" for line in roles.splitlines())
    return Contents({"_info.yaml": (INFO, text)}, copied={name: content}, left_out=metadata_beside(source))
