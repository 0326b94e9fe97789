"""One party's sheet, as `sheets` writes it."""

from hani_catalog.render.layout import Options
from hani_catalog.render.sheets.documents import class_files, markdown_files


def sheet_html(analysis, position):
    return class_files(analysis, Options())[f"role-{position + 1}.html"].decode()


def sheet_markdown(analysis, position):
    return markdown_files(analysis, Options())[f"role-{position + 1}.md"].decode()
