from hani_catalog.commands.generate.request import SOURCE as SOURCE
