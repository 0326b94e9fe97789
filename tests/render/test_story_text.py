"""Contributed text reads as it was typed, in any script and beside any site's maths."""

import re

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


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [b](JaVaScRiPt:x) [c](&#106;avascript:x) <vbscript:x>",
        "[a](data:image/png;base64,AAAA) [b](//example.org) [c](../key.html) [d](ftp://example.org) [e](http:key)",
        '![<b>x</b>](https://example.org/x.png "t") [a](#top "\\" onclick=\\"x")',
        '```" onclick="x\ncode\n```\n\n|a|\n|-:|\n|b|\n\n# Heading',
    ],
)
def test_a_story_runs_and_loads_nothing(typed):
    tags = set(re.findall("<([^/][^>]*)>", story(typed)))
    harmless = {"p", "pre", "code", "h3", "table", "thead", "tbody", "tr", "th", "td"}
    assert tags <= harmless | {'a rel="nofollow noopener noreferrer"'}


def test_a_story_keeps_web_and_mail_links_and_the_first_number_of_a_list():
    html = story('3. [a](https://example.org/?x="1"&y) <ann@example.org>')
    assert '<ol start="3">' in html
    assert re.findall('href="(.*?)"', html) == ["https://example.org/?x=%221%22&amp;y", "mailto:ann@example.org"]
