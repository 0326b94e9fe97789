"""The MkDocs plugin: hands the site's settings to the product, and the product's pages to MkDocs."""

import os

# Starting numpy's threads would only take time: our work is spread over processes instead.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from hani_catalog.plugin.hooks import CatalogPlugin

__all__ = ["CatalogPlugin"]
