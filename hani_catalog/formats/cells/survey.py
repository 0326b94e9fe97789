"""What is learnt from a workbook's XML before its values are read."""

import io
import zipfile
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from hani_catalog.diagnostics import limits
from hani_catalog.formats.cells.cells import GridError
from hani_catalog.support.xml import parse_xml

CellPosition = tuple[int, int]
"""A row and a column, counted from 1."""


@dataclass
class Survey:
    """What calamine does not tell of one sheet."""

    uncalculated: list[CellPosition] = field(default_factory=list)
    """The formulas with no stored value."""
    merges: list[tuple[CellPosition, CellPosition]] = field(default_factory=list)
    """The first and last place of each merged cell."""
    shown: dict[CellPosition, str] = field(default_factory=dict)
    """The text of each cell, where the file stores it beside the value."""
    formats: dict[CellPosition, str] = field(default_factory=dict)
    """Otherwise, the format that makes that text."""
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


class Budget:
    """Counts the memory that a workbook's values will take, and refuses it as soon as that is too much."""

    def __init__(self) -> None:
        self._cells = 0
        self._characters = 0
        self._rows = 0
        self._columns = 0

    def start_sheet(self) -> None:
        """Close the count of one sheet, and open that of the next."""
        self._cells += max(self._rows * self._columns, 1)
        self._rows = self._columns = 0

    def add(self, last: CellPosition, characters: int) -> None:
        """Count content that reaches as far as a place. Every cell from A1 to there takes room, even if blank."""
        self._rows = max(self._rows, last[0])
        self._columns = max(self._columns, last[1])
        self._characters += characters
        advice = "Delete the sheets that are not needed, and any cells far from the table."
        GridError.within(limits.GRID_CELLS, self._cells + self._rows * self._columns, advice)
        GridError.within(limits.WORKBOOK_BYTES, self._characters, advice)


class WorkbookFiles:
    """The files inside a workbook. Calamine is given only those that were asked for here, and so surveyed."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._members = {member.filename.replace("\\", "/").lower(): member for member in archive.infolist()}
        self._taken: dict[str, bytes] = {}
        self._size = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def take(self, name: str) -> bytes:
        """A file's content."""
        member = self._members[name.lower()]
        self._size += member.file_size
        GridError.within(limits.WORKBOOK_BYTES, self._size)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("No spreadsheet packs a file in this way")
        with self._archive.open(member) as stream:
            # With a size, no more is unpacked than the zip states.
            self._taken[name] = stream.read(member.file_size)
        return self._taken[name]

    def parse(self, name: str) -> Element:
        """The root of an XML file."""
        return parse_xml(self.take(name))

    def repacked(self) -> io.BytesIO:
        """A zip of the files that were taken."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in self._taken.items():
                archive.writestr(name, content)
        packed.seek(0)
        return packed
