"""Charts as SVG text. Classes take their colours from the stylesheet, and so from the theme."""
