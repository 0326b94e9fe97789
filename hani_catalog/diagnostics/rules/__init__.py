"""Every named check."""

from hani_catalog.diagnostics.rules import files, genius_files, metadata, preferences, structure, table_files
from hani_catalog.diagnostics.rules.base import MeaningRule, Rule

RULES: dict[str, type[Rule]] = {
    rule.name: rule
    for module in (files, structure, genius_files, table_files, preferences, metadata)
    for rule in vars(module).values()
    if isinstance(rule, type) and issubclass(rule, Rule) and rule.__module__ == module.__name__
}
"""In the order of the manual, which is also the order in which rules on meaning run."""

MEANING_RULES = [rule for rule in RULES.values() if issubclass(rule, MeaningRule)]
