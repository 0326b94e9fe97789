"""The MkDocs plugin: hands the site's settings to the product, and the product's pages to MkDocs."""

import gc
import os

# Starting numpy's threads would only take time: our work is spread over processes instead.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Most of what we import and build lives to the end. At its usual pace, the collector takes a tenth of the time.
gc.set_threshold(50_000, 5, 5)

from hani_catalog.plugin.hooks import CatalogPlugin  # noqa: E402

__all__ = ["CatalogPlugin"]
