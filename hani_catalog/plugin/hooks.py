"""The plugin's part in each step of a build."""

# MkDocs leaves BasePlugin.__init_subclass__ unannotated.
# mypy: allow-untyped-calls

import gc
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from hani_catalog.agents.contestants import BUILT_IN, find_agents
from hani_catalog.docgen.reference import ClassTarget, CliTarget, References, TargetError, search
from hani_catalog.pipeline.sets import SetError, is_set_file, tree_folder
from hani_catalog.plugin import neighbours, ready, serving
from hani_catalog.plugin.config import CatalogConfig
from hani_catalog.plugin.reporting import log, report
from hani_catalog.render import layout
from hani_catalog.render.templating import TemplateError
from hani_catalog.results.saved_run import Terms
from hani_catalog.site.build import Site, build_site
from hani_catalog.site.index import search_words
from hani_catalog.site.leaderboard import LEADERBOARDS, Submissions
from hani_catalog.support.cache import Cache

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from hani_catalog.site.agents.cached import AgentSettings

TEMPLATES = "hani-catalog"
"""The folder, within the theme's custom_dir, whose templates replace the packaged ones."""


def _folder_of(tree: Path) -> Path:
    """The folder that holds the scenarios, where `scenarios_dir` may be a set file."""
    try:
        return tree_folder(tree)
    except SetError as error:
        raise PluginError(error.public_text()) from None


def _as_shown(path: Path) -> Path:
    """Problems name their files from the current folder, where they can."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _edit_url(folder: Path, config: MkDocsConfig) -> str:
    """Where a folder's files are edited. MkDocs knows that for a page, so we ask about a page in the folder."""
    probe = File(Path(os.path.relpath(folder, config.docs_dir), "_").as_posix(), None, "", False)
    return (Page(None, probe, config).edit_url or "").removesuffix("_")


def _refuse_among_docs(folder: Path, config: MkDocsConfig) -> None:
    if folder.resolve().is_relative_to(Path(config.docs_dir).resolve()):
        raise PluginError(f"MkDocs would publish {folder} as it is, secrets and all. Move it out of docs_dir.")


def _remove_unlisted(folder: Path, files: Files) -> None:
    """Delete what an earlier build left in the folder and this one does not write, since it may now be withheld."""
    listed = {Path(file.abs_dest_path) for file in files}
    for path in sorted(folder.rglob("*"), reverse=True):  # A folder comes after its contents.
        if path.is_symlink() or not path.is_dir():
            if path not in listed:
                path.unlink()
        elif not any(path.iterdir()):
            path.rmdir()


class CatalogPlugin(BasePlugin[CatalogConfig]):
    def __init__(self) -> None:
        self._serving = False
        self._dirty = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving = command == "serve"
        self._dirty = dirty

    def on_serve(self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Callable[..., Any]) -> None:
        if self._tree and self._site:
            serving.watch_closely(server, _folder_of(self._tree), n_scenarios=len(self._site.cards))
            serving.reload_when_found(server)

    def on_shutdown(self) -> None:
        gc.freeze()  # A last garbage collection at exit would only take time.

    def on_config(self, config: MkDocsConfig) -> None:
        self._root = Path(config.config_file_path).absolute().parent
        self._references = References(
            self._root,
            Cache(self._root / self.config.cache_dir),
            [CliTarget.from_settings(entry) for entry in self.config.cli_reference],
            [ClassTarget.from_settings(entry) for entry in self.config.customization_reference],
        )
        if self._references.classes and "mkdocstrings" not in config.plugins:
            raise PluginError("customization_reference needs 'mkdocstrings' in the site's plugins")
        needed = self._references.markdown_extensions()
        config.markdown_extensions += [name for name in needed if name not in config.markdown_extensions]
        self._search = "material/search" in config.plugins
        early_scripts = config.extra.get("polyfills", [])  # Material loads these before its own.
        if self._search and search.SCRIPT_ADDRESS not in early_scripts:
            config.extra["polyfills"] = [*early_scripts, search.SCRIPT_ADDRESS]
        self._tree = self._find_tree(config)
        config.watch += map(str, self._references.watched_paths())
        if self._tree:
            config.watch += map(str, dict.fromkeys([self._tree, _folder_of(self._tree)]))
        self._results = self._find_results(config)
        if self._results:
            config.watch.append(str(self._results))
        if config.theme.custom_dir:
            config.watch.append(config.theme.custom_dir)

    @event_priority(50)  # Before redirects, which notes the pages that exist.
    def _add_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._ready: dict[str, layout.Page] = {}
        self._search_entries: dict[str, Sequence[search.SearchEntry]] = {}
        ours = []
        if self._search and search.SCRIPT_ADDRESS not in files.src_uris:
            ours.append(File.generated(config, search.SCRIPT_ADDRESS, content=search.script()))
        try:
            self._site = self._build_catalogue(self._tree, config) if self._tree else None
            if self._site:
                ours += self._catalogue_files(self._site, files, config)
            ours += self._reference_files(config)
        except (TargetError, TemplateError) as error:
            raise PluginError(str(error)) from error
        except SetError as error:
            raise PluginError(error.public_text()) from None
        for file in ours:
            files.append(file)
        self._detour = neighbours.Detour(ours, config)

    @event_priority(-99)
    def _before_neighbours(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._detour.leave(files)

    @event_priority(-101)
    def _after_neighbours(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._detour.rejoin(files)
        if self._site:
            neighbours.copy_into_language(list(self._site.files), files, config)

    on_files = CombinedEvent(_add_files, _before_neighbours, _after_neighbours)

    @event_priority(-100)
    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        if finished := self._ready.get(page.file.src_uri):
            ready.fill_from(page, finished)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        env.globals["catalog"] = self._site
        if self._dirty and self._site:
            # MkDocs has not cleared the site. Only now, when the new catalogue is ready, may the old one go.
            folder = Path(config.site_dir, neighbours.language_folder(config), layout.SCENARIOS)
            _remove_unlisted(folder, files)

    @event_priority(1)
    def _before_search(self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation) -> None:
        """Search reads a short version of a catalogue page, and a reference page with a heading for each option."""
        self._shown_content = None
        if finished := self._ready.get(page.file.src_uri):
            self._shown_content = page.content
            page.content = search_words.as_html(finished.searchable)
        elif entries := self._search_entries.get(page.file.src_uri):
            self._shown_content = page.content
            sections = [f'<h6 id="{entry.anchor}">{entry.title}</h6>{entry.text}' for entry in entries]
            page.content = "".join([page.content or "", *sections])

    @event_priority(-1)
    def _after_search(self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation) -> None:
        if self._shown_content is not None:
            page.content = self._shown_content

    on_page_context = CombinedEvent(_before_search, _after_search)

    def _find_tree(self, config: MkDocsConfig) -> Path | None:
        tree = Path(os.path.normpath(self._root / (self.config.scenarios_dir or "scenarios")))
        if not (tree.is_dir() or is_set_file(tree)):
            if not self.config.scenarios_dir and (self.config.cli_reference or self.config.customization_reference):
                return None
            raise PluginError(f"There is no folder {tree}. Set 'scenarios_dir' to your tree of scenarios.")
        for folder in (_folder_of(tree), tree, self._root / self.config.cache_dir):
            _refuse_among_docs(folder, config)
        return tree

    def _find_results(self, config: MkDocsConfig) -> Path | None:
        if not self.config.results_dir:
            return None
        folder = Path(os.path.normpath(self._root / self.config.results_dir))
        if not folder.is_dir():
            advice = "Make it, with a README.md in it so that git keeps it, or change 'results_dir'."
            raise PluginError(f"There is no folder {folder}. {advice}")
        _refuse_among_docs(folder, config)
        return folder

    def _build_catalogue(self, tree: Path, config: MkDocsConfig) -> Site:
        templates = config.theme.custom_dir and Path(config.theme.custom_dir, TEMPLATES)
        settings = layout.Options(
            directory_urls=config.use_directory_urls,
            edit_url=_edit_url(_folder_of(tree), config),
            templates=templates or None,
            workbench=self.config.workbench,
        )
        site = build_site(
            _as_shown(tree),
            settings,
            Cache(self._root / self.config.cache_dir / "scenarios"),
            show_problems=self._serving,
            agents=self._agents(),
            submissions=self._submissions(config),
        )
        report(site, skip_broken=self.config.on_error == "skip", serving=self._serving)
        if self.config.workbench:
            site.files.update(self._workbench_files(site, settings, tree, config))
        return site

    def _submissions(self, config: MkDocsConfig) -> Submissions | None:
        if self._results is None:
            return None
        # On GitHub and GitLab, a folder is viewed at `tree/` where a file is edited at `edit/`.
        source_url = _edit_url(self._results, config).replace("/edit/", "/tree/", 1)
        scenarios_dir = self.config.scenarios_dir or "scenarios"
        return Submissions(_as_shown(self._results), source_url, str(self.config.results_dir), scenarios_dir)

    def _workbench_files(
        self, site: Site, settings: layout.Options, tree: Path, config: MkDocsConfig
    ) -> dict[str, bytes]:
        from hani_catalog.workbench.page import Home, workbench_site

        in_repository = Path(os.path.relpath(_folder_of(tree), self._root)).as_posix()
        home = Home(config.site_name, config.repo_url or "", in_repository, site.files)
        workbench = workbench_site(site.cards, settings, home, say=log.info)
        if workbench.missing:
            log.info("%s", workbench.missing)
        return workbench.files

    def _catalogue_files(self, site: Site, files: Files, config: MkDocsConfig) -> list[File]:
        self._ready = {page.path: page for page in site.pages}
        for path in (*site.files, *self._ready):
            if path in files.src_uris and not path.startswith(layout.ASSETS):
                raise PluginError(f"The catalogue needs the address of {path}. Move that file out of the docs.")
        generated = []
        for path, page in self._ready.items():
            is_index = not page.id or (page.id == LEADERBOARDS and self._results is not None)
            inclusion = InclusionLevel.INCLUDED if is_index else InclusionLevel.NOT_IN_NAV
            generated.append(File.generated(config, path, content="", inclusion=inclusion))
        for path, content in site.files.items():
            if path not in files.src_uris:
                generated.append(File.generated(config, path, content=content, inclusion=InclusionLevel.NOT_IN_NAV))
        return generated

    def _reference_files(self, config: MkDocsConfig) -> list[File]:
        generated = []
        for page in self._references.pages():
            for warning in page.warnings:
                log.warning(warning)
            generated.append(File.generated(config, page.path, content=page.markdown))
            self._search_entries[page.path] = page.search_entries
        return generated

    def _agents(self) -> "AgentSettings | None":
        wanted = self.config.agents
        if not wanted:
            return None
        from hani_catalog.site.agents.cached import AgentSettings

        names = list(BUILT_IN)
        if isinstance(wanted, list):
            names = [str(name) for name in wanted]
        elif isinstance(wanted, str):
            names = wanted.split(",")
        try:
            agents = find_agents(names, self._root)
            terms = Terms(
                steps=self.config.agents_steps, seed=self.config.agents_seed, timeout=self.config.agents_timeout
            )
        except ValueError as error:
            raise PluginError(f"Mend the 'agents' settings. {error}") from None
        cache = Cache(self._root / self.config.cache_dir / "agents")
        return AgentSettings(agents, terms, cache, may_play=not self._serving)
