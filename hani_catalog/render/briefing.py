"""Role sheets for agents and language models, from the same source as the students'."""

from functools import partial

from hani_catalog.agents.prompts import Briefing
from hani_catalog.analysis import analyse
from hani_catalog.model import Scenario


def briefing(scenario: Scenario) -> Briefing:
    """Each party's sheet, in the scenario's language."""
    # The templates are slow to load, and the built-in agents read no sheet.
    from hani_catalog.render.language import language_for
    from hani_catalog.render.layout import Options
    from hani_catalog.render.sheets.documents import markdown_files

    files = markdown_files(analyse(scenario), Options())
    sheets = {party.name: text.decode() for party, text in zip(scenario.parties, files.values(), strict=True)}
    return Briefing(sheets, partial(language_for(scenario.info.language).label, scenario.info))
