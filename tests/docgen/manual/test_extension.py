from html import unescape

import markdown
import pytest
from lxml import html

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.rules import RULES
from hani_catalog.docgen.manual.examples import examples
from hani_catalog.docgen.manual.tables import TABLES
from hani_catalog.formats.info.keys import SCENARIO_KEYS
from hani_catalog.formats.negmas_yaml import types
from tests.scenario_kit import FLAT

FLAT_PAGE = "".join(f'```yaml title="{name}"\n{text}```\n\n' for name, text in FLAT.items())


def render(page):
    extensions = ["attr_list", "md_in_html", "tables", "pymdownx.superfences", "hani_catalog.docgen.manual"]
    return markdown.markdown(page, extensions=extensions)


def table(name):
    return html.fromstring(f"<div>{render(f'<!-- manual: table {name} -->')}</div>")


def plot(function, issue=""):
    return f"<!-- manual: plot {issue} -->\n```yaml\n{function}\n```\n"


def mistake(rule, old, new):
    return f'{FLAT_PAGE}<!-- manual: raises {rule} -->\n```diff title="tenant.yml"\n-{old}\n+{new}\n```\n'


def test_every_type_is_listed_with_its_keys():
    rows = [row for name in TABLES for row in table(name).iter("tr")]
    codes = [{code.text for code in row.iter("code")} for row in rows]
    for kind in (kind for family in types.FAMILIES for kind in family.types.values()):
        keys = [key for key, shape in {**kind.required, **kind.optional}.items() if shape != "ignored"]
        assert any({kind.name, *keys} <= row for row in codes), kind.name
    assert {*types.CODE_TYPES, *types.UNUSABLE_TYPES, *SCENARIO_KEYS} <= set().union(*codes)


def test_every_rule_has_an_anchor_its_severity_and_its_whole_docstring():
    page = table("rules")
    for name, rule in RULES.items():
        heading = page.get_element_by_id(name)
        severity, *words = heading.getnext().text_content().split()
        assert (heading.tag, heading.text_content()) == ("h3", name)
        assert severity.lower() == f"{rule.severity}."
        assert words == rule.manual().replace("`", "").split()


def test_a_changed_limit_changes_the_page(monkeypatch):
    monkeypatch.setattr(limits, "ALL", (limits.Limit("cats | dogs", 12345),))
    assert [cell.text_content() for cell in table("limits").iter("td")] == ["cats | dogs", "12,345"]


def test_a_plot_is_drawn_from_its_example():
    peak = "{type: TriangularFun, start: 0, middle: %d, end: 10}"
    assert "Best: 3 for" in render(plot(peak % 3))
    assert "Best: 7 for" in render(plot(peak % 7))


def test_a_plot_may_name_its_issue():
    (example,) = examples(plot("{type: LinearFun, slope: 0.25}", "{name: n, type: ContiguousIssue, values: [2, 4]}"))
    issue, scores = example.scores()
    assert (list(issue.values), scores.tolist()) == ([2, 3, 4], [0.5, 0.75, 1.0])


def test_a_mistake_is_followed_by_the_real_message(caplog):
    page = unescape(render(mistake("weights", "weights: [0.45, 0.15, 0.4]", "weights: [0.5, 0.5, 0.5]")))
    assert "tenant.yml:4:1: warning [weights]" in page
    assert "sum to 1.5" in page
    assert not caplog.records


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ("<!-- manual: table rule -->", "Did you mean 'table rules'?"),
        ("<!-- manual: plot -->\n\nNo example.", "lacks its example"),
        (plot("type: IdentityFun").replace("plot", "plots"), "Did you mean 'plot'?"),
        (plot("type: Triangle"), "Triangle"),
        (plot("type: IdentityFun"), "run from 0 to 10"),
        (mistake("weights", "reserved_value: 0.35", "reserved_value: 0.3"), "raises nothing"),
        (mistake("weights", "reserved_value: 0.35", "reserved_value: 3"), "raises unreachable-reserved-value"),
        (mistake("weights", "no such line", "x"), "do not occur"),
    ],
)
def test_a_stale_page_warns_where_a_strict_build_will_see_it(page, complaint, caplog):
    render(page)
    (record,) = caplog.records
    assert (record.levelname, record.name.partition(".")[0]) == ("WARNING", "mkdocs")
    assert complaint in record.getMessage()


def test_escaped_text_is_not_a_directive():
    assert "<table>" not in render("&lt;!-- manual: table rules --&gt;")
