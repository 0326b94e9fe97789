"""Working beside literate-nav and static-i18n, which both process all of a site's files at priority -100.

literate-nav lists every page that it finds, even one that is marked as not for the navigation. static-i18n builds
the site once for each language, and takes every page for a file of the docs folder.
"""

from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel


def language_folder(config: MkDocsConfig) -> str:
    """The folder of the site that this build fills, ending in a slash. It is empty for the default language."""
    i18n = _i18n(config)
    if i18n is None or i18n.is_default_language_build:
        return ""
    return f"{i18n.current_language}/"


def _i18n(config: MkDocsConfig) -> Any:
    return config.plugins.get("i18n")


class Detour:
    """Takes our files out of those plugins' way, and brings them back afterwards."""

    def __init__(self, ours: list[File], config: MkDocsConfig) -> None:
        self._config = config
        self._i18n = _i18n(config)
        self._ours = ours if self._i18n or "literate-nav" in config.plugins else []
        self._set_aside: list[File] = []

    def leave(self, files: Files) -> None:
        """Leave only the pages that belong in the navigation."""
        # Another plugin may have dropped or replaced some.
        self._ours = [file for file in self._ours if files.src_uris.get(file.src_uri) is file]
        for file in self._ours:
            is_page = file.is_documentation_page()
            if is_page and self._i18n:
                file.abs_src_path = str(Path(self._config.docs_dir, file.src_uri))
            if not is_page or file.inclusion is InclusionLevel.NOT_IN_NAV:
                files.remove(file)
                self._set_aside.append(file)

    def rejoin(self, files: Files) -> None:
        """Put back what was set aside, in the language that is being built."""
        if not self._i18n:
            for file in self._set_aside:
                files.append(file)
            return

        for file in self._i18n.reconfigure_files(Files(self._pages_set_aside()), self._config):
            files.append(file)
        self._i18n.i18n_files_per_language[self._i18n.current_language] = files.documentation_pages()  # The sitemap.
        for original in self._ours:
            if not original.is_documentation_page():
                files.append(original)
            elif translated := files.src_uris.get(original.src_uri):
                translated.content_bytes = original.content_bytes
                translated.generated_by = original.generated_by

    def _pages_set_aside(self) -> list[File]:
        return [file for file in self._set_aside if file.is_documentation_page()]


def copy_into_language(paths: list[str], files: Files, config: MkDocsConfig) -> None:
    """Our pages link to their files by relative addresses, so each language's folder needs those too."""
    folder = language_folder(config)
    if not folder:
        return
    for path in paths:
        file = files.get_file_from_path(path)
        if file is None or file.is_documentation_page() or folder + path in files.src_uris:
            continue
        files.append(File.generated(config, folder + path, content=file.content_bytes, inclusion=file.inclusion))
