"""Contributed text reads as it was typed, in any script and beside any site's maths."""

import pytest

from hani_catalog.render.text import story, without_maths


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("これは**「重要」**です", "これは<strong>「重要」</strong>です"),
        ("**重要です。**次に", "<strong>重要です。</strong>次に"),
        ("价格*（含税）*很高", "价格<em>（含税）</em>很高"),
        ("**가격(세금 포함)**은", "<strong>가격(세금 포함)</strong>은"),
        ("~~古い。~~新しい", "<s>古い。</s>新しい"),
        ("**「甲」**と**「乙」**", "<strong>「甲」</strong>と<strong>「乙」</strong>"),
        ("甲 ** 乙 ** 丙", "甲 ** 乙 ** 丙"),
        ("甲_乙_丙", "甲_乙_丙"),
        ("a**(b)**c <i>", "a**(b)**c &lt;i&gt;"),
    ],
)
def test_emphasis_needs_no_spaces_in_scripts_that_have_none(typed, shown):
    assert story(typed) == f"<p>{shown}</p>\n"


def test_a_run_of_text_keeps_at_most_one_delimiter():
    assert without_maths("<td>$5 to $$</td>") == "<td><!---->$5 to <!---->$<!---->$</td>"
    assert without_maths(r"<p>\[a\]</p>") == r"<p><!---->\[a<!---->\]</p>"


@pytest.mark.parametrize(
    "html",
    [
        "<p>$5</p><p>$10</p>",
        '<a title="$5 or $10">x</a>',
        "<title>$5 or $10</title>",
        "<script>if (a<b && c>d) $($x)</script>",
        '<span class="arithmatex">$x$</span>',
    ],
)
def test_what_katex_should_see_or_cannot_see_is_left_alone(html):
    assert without_maths(html) == html
