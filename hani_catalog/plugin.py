"""The MkDocs plugin: hands the site's settings to the product, and the product's pages to MkDocs."""

# MkDocs leaves Config.__init_subclass__ unannotated.
# mypy: allow-untyped-calls

from pathlib import Path

from mkdocs.config import config_options as options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import File, Files

from hani_catalog.cache import Cache
from hani_catalog.reference import MARKDOWN_EXTENSIONS, ClassTarget, CliTarget, References, TargetError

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
    cache_dir = options.Type(str, default=".cache/hani-catalog")
    cli_reference = options.ListOfItems(options.SubConfig(CliReferenceConfig), default=[])
    customization_reference = options.ListOfItems(options.SubConfig(CustomizationReferenceConfig), default=[])


class CatalogPlugin(BasePlugin[CatalogConfig]):
    def on_config(self, config: MkDocsConfig) -> None:
        root = Path(config.config_file_path).absolute().parent
        self._references = References(
            root,
            Cache(root / self.config.cache_dir),
            [CliTarget.from_settings(entry) for entry in self.config.cli_reference],
            [ClassTarget.from_settings(entry) for entry in self.config.customization_reference],
        )
        if self._references.classes and "mkdocstrings" not in config.plugins:
            raise PluginError("customization_reference needs 'mkdocstrings' in the site's plugins")
        config.markdown_extensions += [name for name in MARKDOWN_EXTENSIONS if name not in config.markdown_extensions]
        config.watch += map(str, self._references.watched_paths())

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        try:
            pages = self._references.pages()
        except TargetError as error:
            raise PluginError(str(error)) from error
        for page in pages:
            for warning in page.warnings:
                log.warning(warning)
            files.append(File.generated(config, page.path, content=page.markdown))
