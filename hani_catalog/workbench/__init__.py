"""The Workbench: this package in a browser. `session` answers the page, and `page` and `runtime` build it."""
