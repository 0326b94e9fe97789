"""What the readers refuse. The largest of Genius's own folders have 200 profiles, 2.2 MB files and 18 MB in all."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limit:
    what: str
    most: int

    def refusal(self, found: object = None) -> str:
        count = f"; this has {found:,}" if isinstance(found, int) else ""
        return f"The limit on {self.what} is {self.most:,}{count}."


FILE_BYTES = Limit("bytes in a file", 5_000_000)
FOLDER_BYTES = Limit("bytes in a scenario's files", 40_000_000)
NESTING = Limit("levels of nesting, in a file or a tree", 32)
NODES = Limit("items in a file, with aliases expanded", 300_000)
FOLDER_NODES = Limit("items in a scenario's files, with aliases expanded", 750_000)
DIRECTIVES = Limit("%TAG lines in a YAML file", 100)
NAME = Limit("characters in a name or a value", 1_000)
TEXT = Limit("characters in one text", 50_000)
MARKUP_GROWTH = Limit("characters that links and tables add to one text", 200_000)
HINTS = Limit("hints in a scenario", 1_000)
ISSUES = Limit("issues", 500)
VALUES = Limit("values of one issue", 1_000_001)
PARTIES = Limit("profiles", 250)
DOMAINS = Limit("Genius domains in one folder", 256)
PAIRINGS = Limit("pairs of a Genius domain and a profile that may be its own, in one folder", 2_000)
CELLS = Limit("values of all issues, times profiles", 5_000_000)
TERMS = Limit("terms in one function", 2_000)
CURVE_WORK = Limit("values times terms, over a scenario's value functions", 4_000_000)
EXPONENT = Limit("an exponent", 100)
MAGNITUDE = Limit("the size of a number", 10**15)
FORMAT_WIDTH = Limit("the width and precision of an issue_format", 40)
PROBLEMS = Limit("problems in one scenario", 2_000)
BOX_WORK = Limit("values of the issues in boxes, times boxes, times files", 200_000_000)
GRID_BYTES = Limit("bytes in a table of results", 20_000_000)
GRID_CELLS = Limit("cells in a table or workbook, counted from A1", 500_000)
WORKBOOK_BYTES = Limit("bytes in a workbook, unpacked", 20_000_000)
SET_MEMBERS = Limit("scenarios in a set file", 20_000)
ZIP_BYTES = Limit("bytes in a zip, unpacked", 200_000_000)
ZIP_ENTRIES = Limit("files in a zip", 50_000)

ALL = tuple(value for value in list(globals().values()) if isinstance(value, Limit))
