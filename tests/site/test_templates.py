"""The layout of the packaged templates, which their loader drops."""

import re

import pytest

from hani_catalog.render.layout import PACKAGE, Options
from hani_catalog.render.templating import TemplateError, render

TEMPLATES = sorted((PACKAGE / "templates").glob("*.html"))


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.name)
def test_no_line_breaks_inside_a_tag(path):
    html = re.sub(r"{%.*?%}|{{.*?}}", "", path.read_text(), flags=re.DOTALL)
    assert re.findall(r"<\w[^>]*\n", html) == []


def test_our_layout_is_dropped_and_a_replacement_s_is_kept(tmp_path):
    assert "\n" not in render("relatives.html", "", Options(), groups=[])
    (tmp_path / "relatives.html").write_text("<pre>\n  kept\n</pre>")
    assert render("relatives.html", "", Options(templates=tmp_path)) == "<pre>\n  kept\n</pre>"


def test_a_replacement_that_is_called_wrongly_is_an_error_that_says_how(tmp_path):
    (tmp_path / "relatives.html").write_text("{% macro box() %}{% endmacro %}{{ box(pinned=true) }}")
    with pytest.raises(TemplateError, match="no keyword argument 'pinned'"):
        render("relatives.html", "", Options(templates=tmp_path))
