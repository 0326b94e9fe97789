"""Scenarios and their figures as the pages and files of a site. Nothing here knows of MkDocs."""
