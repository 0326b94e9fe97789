from hani_catalog.commands.generate.patterns import SOURCE as SOURCE
