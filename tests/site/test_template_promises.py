"""What docs/templates.md promises to a template of your own, held against what such a template really gets."""

import html
import re

import pytest

from hani_catalog.render.layout import PACKAGE, Options
from hani_catalog.render.templating import render
from hani_catalog.site.build import build_site
from tests.scenario_kit import ROOT, flat, write
from tests.sites import built, everything_in, project, variant

MANUAL = (ROOT / "docs" / "templates.md").read_text()


def table(heading):
    """The rows under a heading, with each cell as the list of its pieces of code."""
    section = MANUAL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = [line for line in section.splitlines() if line.startswith("| `")]
    cells = [re.findall(r"\|((?:`[^`]*`|[^|])*)(?=\|)", row) for row in rows]
    return [[re.findall("`([^`]*)`", cell) for cell in row] for row in cells]


VARIABLES = {template: variables for templates, _, variables in table("Templates") for template in templates}
MEMBERS = {variable: members for variables, _, members in table("Variables") for variable in variables}


def probe(template):
    """Jinja that prints each promised name, and fails if it is undefined; and the names that it should print."""
    source, names = "", set()
    for variable in VARIABLES[template]:
        source += f"{{% if {variable} %}}{{% endif %}}@@{template} {variable}@@"
        names.add(f"{template} {variable}")
        for member in (each.partition("(")[0] for each in MEMBERS[variable]):
            source += f"{{% for item in ({variable} if {variable} is sequence else [{variable}]) %}}"
            source += f"{{% if item.{member} %}}{{% endif %}}@@{template} {variable}.{member}@@{{% endfor %}}"
            names.add(f"{template} {variable}.{member}")
    return source, names


def test_every_template_gets_every_variable_and_member_that_is_listed(tmp_path):
    flat(tmp_path / "tree" / "Homes" / "Flat")
    variant(tmp_path / "tree" / "Homes" / "Study", 0.3, info="publish: story\n")
    variant(tmp_path / "tree" / "Homes" / "Loft", 0.4)
    variant(tmp_path / "tree" / "Broken", "many")
    promised = set()
    for template in VARIABLES:
        source, names = probe(template)
        write(tmp_path / "ours", {template: source + (PACKAGE / "templates" / template).read_text()})
        promised |= names
    site = build_site(tmp_path / "tree", Options(templates=tmp_path / "ours"), show_problems=True)
    assert set(re.findall("@@(.*?)@@", everything_in(site))) == promised


def test_every_variable_that_is_explained_is_one_that_a_template_gets():
    assert set(MEMBERS) == {variable for variables in VARIABLES.values() for variable in variables}


def test_the_blocks_are_those_of_the_templates():
    listed = {(template, block) for (block,), templates, _ in table("Blocks") for template in templates}
    sources = {path.name: path.read_text() for path in (PACKAGE / "templates").glob("*.*")}
    assert listed == {(name, block) for name, text in sources.items() for block in re.findall(r"{% block (\w+)", text)}


@pytest.mark.parametrize(("example", "result"), [(row[0][0], row[1][0]) for row in table("Filters")])
def test_a_filter_gives_what_is_listed(tmp_path, example, result):
    write(tmp_path, {"ours.html": f"{{{{ {example} }}}}"})
    assert html.unescape(render("ours.html", "", Options(templates=tmp_path))).strip() == result


def test_the_example_adds_a_line_to_a_real_site_s_credits(tmp_path):
    path, example = re.search(r'```html\+jinja title="(.*?)"\n(.*?)```', MANUAL, re.DOTALL).groups()
    project(tmp_path, theme={"custom_dir": "overrides"})
    write((tmp_path / path).parent, {"scenario.html": example})
    flat(tmp_path / "scenarios" / "Flat", info="license: CC0-1.0\n")
    page = (built(tmp_path) / "scenarios/Flat/index.html").read_text()
    assert page.index("Key figures") < page.index("CC0-1.0") < page.index("Ask the lab before you reuse this.")
