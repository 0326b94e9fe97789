import subprocess
import sys

import pytest
from markupsafe import Markup

from hani_catalog.model import Info, Issue
from hani_catalog.render.language import ENGLISH, language_for
from hani_catalog.render.layout import Options, TemplateError
from hani_catalog.render.templating import render

POLISH = r"""
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{n} round"
msgid_plural "{n} rounds"
msgstr[0] "{n} runda"
msgstr[1] "{n} rundy"
msgstr[2] "{n} rund"

msgid "You are <b>{role}</b>."
msgstr "Twoja rola: <b>{role}</b>."

#, fuzzy
msgid "Total"
msgstr "Suma?"
"""


def site_with(folder, tag, catalogue):
    (folder / "locale" / tag).mkdir(parents=True)
    (folder / "locale" / tag / "mine.po").write_text(catalogue, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("tag", "number", "share"),
    [
        ("", "1,234.5", "12.5%"),
        ("es", "1.234,5", "12,5\xa0%"),
        ("es-MX", "1,234.5", "12.5%"),
        ("es-QQ", "1.234,5", "12,5\xa0%"),
        ("fr", "1\u202f234,5", "12,5\xa0%"),
        ("de", "1.234,5", "12,5\xa0%"),
        ("zh-Hans-CN", "1,234.5", "12.5%"),
    ],
)
def test_numbers_follow_the_language_and_its_region(tag, number, share):
    language = language_for(tag)
    assert (language.figure(1234.5), language.percent(0.125), language.note) == (number, share, "")


def test_lists():
    assert language_for("de").listing(["A", "B", "C"], "or") == "A, B oder C"
    assert language_for("es").listing(list("ABCDE"), most=3) == "A, B y 3 más"


def test_only_the_number_in_a_label_changes():
    issue = Issue("Renta", "categorical", (1200, 2.5, "1.5 rooms", 7))
    info = Info(issue_format={"Renta": "v1.2: {:,} €"}, value_labels={"Renta": {7: "7.0"}})
    spanish = language_for("es")
    assert [spanish.label(info, issue, value) for value in (1200, 7)] == ["v1.2: 1.200 €", "7.0"]
    assert [spanish.label(Info(), issue, value) for value in issue.values] == ["1200", "2,5", "1.5 rooms", "7"]


def test_an_unknown_language_gets_english_with_a_note():
    language = language_for("sv")
    assert (language.tag, language.story_tag, language.figure(1000)) == ("en", "sv", "1,000")
    assert "“sv”" in language.note


def test_a_site_adds_a_language_with_its_own_plurals(tmp_path):
    polish = language_for("pl", site_with(tmp_path, "pl", POLISH))
    rounds = [polish.ngettext("{n} round", "{n} rounds", n) for n in (1, 3, 5, 22)]
    assert rounds == ["1 runda", "3 rundy", "5 rund", "22 rundy"]
    assert polish.gettext("Total") == "Total"
    assert polish.for_scripts("mine")["messages"]["{n} round"]["few"] == "{n} rundy"


def test_a_sites_wording_comes_before_the_packaged_one(tmp_path):
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n != 1);"\n\n'
    catalogue = header + 'msgid "{n} more"\nmsgid_plural "{n} more"\nmsgstr[0] "otro"\nmsgstr[1] "otros {n}"\n'
    spanish = language_for("es-AR", site_with(tmp_path, "es_AR", catalogue))
    assert spanish.listing(list("ABCDE"), most=3) == "A, B y otros 3"


@pytest.mark.parametrize(
    ("catalogue", "complaint"),
    [
        ('msgid "Round {round}"\nmsgstr "Runda {runda}"\n', r"line 1: \{runda\} is not in the English"),
        ('msgid "Round {round}"\nmsgstr "Runda {round"\n', "a brace is not closed"),
        ("Round = Runda\n", "line 1, cannot be read"),
        ('msgid "Round {round}"\nmsgstr "Runda {round:{x}}"\n', "is not in the English"),
        ('msgid "Round {round}"\nmsgstr "Runda {round!x}"\n', "is not in the English"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n/0;"\n', "cannot be read"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=999999999; plural=0;"\n', "so many plural forms"),
    ],
)
def test_a_broken_catalogue_is_named(tmp_path, catalogue, complaint):
    with pytest.raises(TemplateError, match=f"mine.po.*{complaint}"):
        language_for("pl", site_with(tmp_path, "pl", catalogue))


def test_a_template_keeps_a_messages_tags_and_escapes_its_values(tmp_path):
    site_with(tmp_path, "pl", POLISH)
    (tmp_path / "mine.html").write_text('{{ _("You are <b>{role}</b>.", role=name) }} {{ 0.5 | figure }}')
    html = render("mine.html", "", Options(templates=tmp_path), language_for("pl", tmp_path), name="<i>{x}")
    assert html == Markup("Twoja rola: <b>&lt;i&gt;{x}</b>. 0,5")
    assert ENGLISH.gettext("You are {role}.", role="<i>") == "You are <i>."


def test_english_does_not_import_babel():
    program = (
        "import sys; from hani_catalog.render.templating import language_for;"
        "english = language_for('en-GB'); english.listing(['a', 'b']); english.ngettext('a', 'b', 2);"
        "sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
