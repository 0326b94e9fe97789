"""Python for a browser: fetched when a site is built, and hosted by that site."""
