"""The MkDocs plugin: hands the site's settings to the product, and the product's pages to MkDocs."""

from hani_catalog.plugin.hooks import CatalogPlugin

__all__ = ["CatalogPlugin"]
