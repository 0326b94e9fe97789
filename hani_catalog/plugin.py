"""The MkDocs plugin: hands the site's settings to the product, and the product's pages to MkDocs."""

# MkDocs leaves Config.__init_subclass__ unannotated.
# mypy: allow-untyped-calls

import logging
import os
import shutil
from collections.abc import Sequence
from html import escape
from pathlib import Path

from jinja2 import Environment
from mkdocs.config import config_options as options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents
from mkdocs.utils.templates import TemplateContext

from hani_catalog.diagnostics.problems import Problem, Severity, errors
from hani_catalog.docgen.reference import ClassTarget, CliTarget, References, TargetError, search
from hani_catalog.pipeline.sets import SetError, is_set_file, tree_folder
from hani_catalog.play.agents.games import Terms
from hani_catalog.play.agents.roster import BUILT_IN, find_agents
from hani_catalog.site import layout, search_words
from hani_catalog.site.agents.cached import AgentSettings
from hani_catalog.site.build import Site, build_site
from hani_catalog.site.templating import TemplateError
from hani_catalog.support.cache import Cache
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

TEMPLATES = "hani-catalog"
"""The folder, within the theme's custom_dir, whose templates replace the packaged ones."""

_LEVELS = {Severity.ERROR: logging.ERROR, Severity.WARNING: logging.WARNING, Severity.NOTE: logging.INFO}

log = get_plugin_logger("hani-catalog")


class CliReferenceConfig(Config):
    name = options.Type(str)
    target = options.Type(str)
    notes = options.Optional(options.Type(str))


class CustomizationReferenceConfig(Config):
    target = options.Type(str)
    notes = options.Optional(options.Type(str))
    arguments = options.ListOfItems(options.Type(str), default=[])
    registries = options.ListOfItems(options.Type(str), default=[])
    entry_points = options.ListOfItems(options.Type(str), default=[])
    advertised = options.ListOfItems(options.Type(str), default=[])


class CatalogConfig(Config):
    scenarios_dir = options.Optional(options.Type(str))
    on_error = options.Choice(("fail", "skip"), default="fail")
    cache_dir = options.Type(str, default=".cache/hani-catalog")
    agents = options.Type((bool, list, str), default=False)
    agents_steps = options.Type(int, default=Terms.steps)
    agents_seed = options.Type(int, default=Terms.seed)
    agents_timeout = options.Type((int, float), default=Terms.timeout)
    cli_reference = options.ListOfItems(options.SubConfig(CliReferenceConfig), default=[])
    customization_reference = options.ListOfItems(options.SubConfig(CustomizationReferenceConfig), default=[])


class ReadyPage(Page):
    """A page of finished HTML. No Markdown extension ever sees it, which is both safe and fast."""

    def __init__(self, ready: layout.Page, config: MkDocsConfig) -> None:
        inclusion = InclusionLevel.NOT_IN_NAV if ready.id else InclusionLevel.INCLUDED
        super().__init__(None, File.generated(config, ready.path, content="", inclusion=inclusion), config)
        self.ready = ready

    def read_source(self, config: MkDocsConfig) -> None:
        has_tabs = "navigation.tabs" in (config.theme.get("features") or ())
        self.markdown = ""
        # Themes put these into the page unescaped.
        self.meta = {"title": escape(self.ready.title), "description": escape(self.ready.description)}
        self.meta["hide"] = ["navigation"] if has_tabs else []
        if self.ready.wide:
            self.meta["hide"].append("toc")

    def render(self, config: MkDocsConfig, files: Files) -> None:
        """Search reads this short version. `on_page_context` then swaps in the whole page."""
        self.content = search_words.as_html(self.ready.searchable)
        headings = layout.HEADING.findall(self.ready.html)
        self.toc = TableOfContents([AnchorLink(title, anchor, 2) for anchor, title in headings])


def _folder_of(tree: Path) -> Path:
    """The folder that holds the scenarios, where `scenarios_dir` may be a set file."""
    try:
        return tree_folder(tree)
    except SetError as error:
        raise PluginError(error.public_text()) from None


class CatalogPlugin(BasePlugin[CatalogConfig]):
    _serving = _dirty = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving, self._dirty = command == "serve", dirty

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
        self._search = config.plugins.get("material/search")
        if self._search:
            # Material loads these scripts before its own.
            config.extra["polyfills"] = [*config.extra.get("polyfills", []), search.SCRIPT_ADDRESS]
        self._tree = self._find_tree(config)
        config.watch += map(str, self._references.watched_paths())
        if self._tree:
            config.watch += map(str, dict.fromkeys([self._tree, _folder_of(self._tree)]))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._search_entries: dict[str, Sequence[search.SearchEntry]] = {}
        if self._search and search.SCRIPT_ADDRESS not in files.src_uris:
            files.append(File.generated(config, search.SCRIPT_ADDRESS, content=search.script()))
        try:
            self._site = self._add_catalogue(self._tree, files, config) if self._tree else None
            for page in self._references.pages():
                for warning in page.warnings:
                    log.warning(warning)
                files.append(File.generated(config, page.path, content=page.markdown))
                self._search_entries[page.path] = page.search_entries
        except (TargetError, TemplateError) as error:
            raise PluginError(str(error)) from error
        except SetError as error:
            raise PluginError(error.public_text()) from None

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        env.globals["catalog"] = self._site

    @event_priority(-100)
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        if isinstance(page, ReadyPage):
            page.content = page.ready.html
        if index := getattr(self._search, "search_index", None):  # A search that is not enabled has none.
            index.entries += [entry.document(page.url) for entry in self._search_entries.get(page.file.src_uri, ())]

    def _find_tree(self, config: MkDocsConfig) -> Path | None:
        tree = Path(os.path.normpath(self._root / (self.config.scenarios_dir or "scenarios")))
        if not (tree.is_dir() or is_set_file(tree)):
            if not self.config.scenarios_dir and (self.config.cli_reference or self.config.customization_reference):
                return None
            raise PluginError(f"There is no folder {tree}. Set 'scenarios_dir' to your tree of scenarios.")
        for folder in (_folder_of(tree), tree, self._root / self.config.cache_dir):
            if folder.resolve().is_relative_to(Path(config.docs_dir).resolve()):
                raise PluginError(f"MkDocs would publish {folder} as it is, secrets and all. Move it out of docs_dir.")
        return tree

    def _add_catalogue(self, tree: Path, files: Files, config: MkDocsConfig) -> Site:
        templates = config.theme.custom_dir and Path(config.theme.custom_dir, TEMPLATES)
        # MkDocs knows where a page of the docs is edited, so ask it about a path that leads to the tree.
        probe = File(Path(os.path.relpath(_folder_of(tree), config.docs_dir), "_").as_posix(), None, "", False)
        edit_url = (Page(None, probe, config).edit_url or "").removesuffix("_")
        settings = layout.Options(config.use_directory_urls, edit_url, templates or None)
        cache = Cache(self._root / self.config.cache_dir / "scenarios")
        shown = tree.relative_to(Path.cwd()) if tree.is_relative_to(Path.cwd()) else tree
        site = build_site(shown, settings, cache, show_problems=self._serving, agents=self._agents())
        self._report(site)
        if self._dirty:  # What has been unpublished since the last build must not stay behind.
            shutil.rmtree(Path(config.site_dir, layout.SCENARIOS), ignore_errors=True)
        for path in (*site.files, *(page.path for page in site.pages)):
            if path in files.src_uris and not path.startswith(layout.ASSETS):
                raise PluginError(f"The catalogue needs the address of {path}. Move that file out of the docs.")
        for page in site.pages:
            files.append(ReadyPage(page, config).file)
        for path, content in site.files.items():
            if path not in files.src_uris:
                files.append(File.generated(config, path, content=content, inclusion=InclusionLevel.NOT_IN_NAV))
        return site

    def _agents(self) -> AgentSettings | None:
        wanted = self.config.agents
        if not wanted:
            return None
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

    def _report(self, site: Site) -> None:
        for failure in site.agent_failures:
            log.info("%s", printable(failure))
        fatal = self.config.on_error == "fail" and not self._serving
        # What `skip` leaves out is expected to be broken, and must not fail a strict build.
        excused, others = [], []
        left_out = set(site.skipped.values())
        for problem in site.problems:
            path = problem.location.path
            is_left_out = problem.severity is Severity.ERROR or left_out & {path, str(Path(path).parent)}
            if self.config.on_error == "skip" and is_left_out:
                excused.append(problem)
            else:
                others.append(problem)
        self._log(excused, site, highest=logging.INFO)
        self._log(others, site, highest=logging.ERROR)
        if fatal and (failures := errors(site.problems)):
            raise PluginError(f"Found {counted(len(failures), 'error')}. Mend them, or set 'on_error: skip'.")
        for name in site.left_out():
            log.info("Left out %s because of errors.", name)

    def _log(self, problems: list[Problem], site: Site, highest: int) -> None:
        """A build's log may be public. A server's is read by the author."""
        for problem in problems if self._serving else site.secrecy.public_problems(problems):
            level = min(_LEVELS[problem.severity], highest)
            log.log(level, "%s", "\n".join([str(problem), *problem.excerpt()]))
