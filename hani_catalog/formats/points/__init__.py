"""Points tables: a row for each option and a column for each party, in a CSV file or a workbook."""

from hani_catalog.formats.points.reader import has_table_headings, is_sound, read, shows_signs
from hani_catalog.formats.points.writer import write

__all__ = ["FILE_NAMES", "has_table_headings", "is_sound", "read", "shows_signs", "write"]

FILE_NAMES = ("points.csv", "points.xlsx", "points.ods")
