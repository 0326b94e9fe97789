"""The plugin's settings in mkdocs.yml."""

# MkDocs leaves Config.__init_subclass__ unannotated.
# mypy: allow-untyped-calls

from mkdocs.config import config_options as options
from mkdocs.config.base import Config

from hani_catalog.results.saved_run import Terms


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
    results_dir = options.Optional(options.Type(str))
    workbench = options.Type(bool, default=False)
    on_error = options.Choice(("fail", "skip"), default="fail")
    cache_dir = options.Type(str, default=".cache/hani-catalog")
    agents = options.Type((bool, list, str), default=False)
    agents_steps = options.Type(int, default=Terms.steps)
    agents_seed = options.Type(int, default=Terms.seed)
    agents_timeout = options.Type((int, float), default=Terms.timeout)
    cli_reference = options.ListOfItems(options.SubConfig(CliReferenceConfig), default=[])
    customization_reference = options.ListOfItems(options.SubConfig(CustomizationReferenceConfig), default=[])
