"""The Play page, on which a reader negotiates against a scripted opponent."""
