"""`hani-catalog sheets`: what it writes, and what it leaves alone."""

import lxml.html
import pytest

from tests.scenario_kit import flat, run, write
from tests.sites import HOSTILE, contents, hostile, variant, words

FILES = {"role-1.html", "role-2.html", "key.html"}
THREE_PARTIES = "Issue,Option,A,B,C\nDay,Mon,5,0,1\n,Tue,0,4,3\nRoom,Big,2,0,0\n,Small,0,3,1\nNo deal,,2,3,2\n"


def read(path):
    return lxml.html.fromstring(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("publish", ["true", "story", "false"])
def test_sheets_are_written_whatever_is_published(tmp_path, publish):
    source = flat(tmp_path / "Flat", info=f"publish: {publish}\nrole_descriptions: {{tenant: You have a cat.}}\n")
    assert run("sheets", source, tmp_path / "out").exit_code == 0
    written = contents(tmp_path / "out" / "Flat")
    assert set(written) == FILES
    for secret in (b"You have a cat", b"you get 0.35"):
        assert secret in written["role-2.html"] and secret not in written["role-1.html"]


def test_the_key_has_the_plot_the_deals_and_the_trades(tmp_path):
    run("sheets", flat(tmp_path / "Flat"), tmp_path / "out")
    key = read(tmp_path / "out" / "Flat" / "key.html")
    assert key.xpath("//figure/svg")
    assert "Concessions can be traded" in words(key)
    assert "Pets opposed 10% 40% tenant" in words(key)
    assert "Rent 900 0 0.45 1000 0.42 0.225" in words(key)
    nash = [row[1].text for row in key.xpath("//h2[.='Notable deals']/..//tbody/tr")]
    assert nash == ["1000", "10", "Allowed", "0.72", "0.625"]


def test_the_key_counts_the_vote(tmp_path):
    source = write(tmp_path / "Club", {"points.csv": THREE_PARTIES, "_info.yaml": "quorum: 2\nveto: [A]\n"})
    run("sheets", source, tmp_path / "out")
    key = words(read(tmp_path / "out" / "Club" / "key.html"))
    assert "Of all 4 deals, 2 pass, and every party accepts 2." in key
    assert "A yes 3 1 B no 3 1 C no 3 1" in key


def test_each_file_stands_alone_and_contributed_text_stays_text(tmp_path):
    hostile(tmp_path / "tree" / "Odd")
    assert run("sheets", tmp_path / "tree", tmp_path / "out").exit_code == 0
    for name in FILES:
        page = read(tmp_path / "out" / "Odd" / name)
        assert HOSTILE in page.text_content()
        assert page.xpath("//script | //*[@src] | //*[@onclick]") == []
        assert set(page.xpath("//@href")) <= {"data:,", *FILES}


def test_a_tree_keeps_its_categories(tmp_path):
    flat(tmp_path / "tree" / "a" / "Flat")
    variant(tmp_path / "tree" / "b" / "Flat", 0.4)
    run("sheets", tmp_path / "tree", tmp_path / "out")
    assert set(contents(tmp_path / "out")) == {f"{category}/Flat/{name}" for category in "ab" for name in FILES}


def test_a_second_run_replaces_its_own_sheets_and_drops_a_lost_role(tmp_path):
    source = write(tmp_path / "Club", {"points.csv": THREE_PARTIES})
    run("sheets", source, tmp_path / "out")
    write(tmp_path / "out" / "Club", {"role-9.html": "mine"})
    write(source, {"points.csv": "Issue,Option,A,B\nDay,Mon,77,0\n,Tue,0,4\n"})
    assert run("sheets", source, tmp_path / "out").exit_code == 0
    written = contents(tmp_path / "out" / "Club")
    assert set(written) == {*FILES, "role-9.html"}
    assert b"total is 77" in written["role-1.html"]


@pytest.mark.parametrize("edit", [lambda html: b"mine", lambda html: html.replace(b"flat", b"house")])
def test_nothing_is_written_if_a_person_s_file_is_in_the_way(tmp_path, edit):
    run("sheets", flat(tmp_path / "Flat"), tmp_path / "out")
    sheet = tmp_path / "out" / "Flat" / "role-2.html"
    sheet.write_bytes(edit(sheet.read_bytes()))
    before = contents(tmp_path / "out")
    result = run("sheets", variant(tmp_path / "Flat", 0.4), tmp_path / "out")
    assert result.exit_code == 1 and "role-2.html" in result.stderr
    assert contents(tmp_path / "out") == before


def test_nothing_is_written_if_a_scenario_has_errors_or_there_is_none(tmp_path):
    flat(tmp_path / "tree" / "Good")
    flat(tmp_path / "tree" / "Bad", ("tenant.yml", "0.35", "lots"))
    for source in (tmp_path / "tree", write(tmp_path / "empty", {})):
        result = run("sheets", source, tmp_path / "out")
        assert result.exit_code == 1 and "Nothing was written" in result.stderr
    assert not (tmp_path / "out").exists()


def test_sheets_are_kept_out_of_the_tree(tmp_path):
    flat(tmp_path / "Flat")
    assert run("sheets", tmp_path, tmp_path / "sheets").exit_code == 2


@pytest.mark.parametrize("source", ["Club", "Club/points.csv", "elsewhere/Club"])
def test_the_key_never_lands_in_a_scenarios_folder(tmp_path, monkeypatch, source):
    for folder in ("Club", "elsewhere/Club"):
        write(tmp_path / folder, {"points.csv": THREE_PARTIES})
    monkeypatch.chdir(tmp_path)
    result = run("sheets", source, ".")
    assert result.exit_code == 2 and "Choose a DEST outside" in result.stderr
    assert not list(tmp_path.rglob("*.html"))


def test_the_key_may_land_beside_a_loose_table_but_not_in_a_scenarios_folder(tmp_path):
    folder = write(tmp_path / "Club", {"points.csv": THREE_PARTIES})
    assert run("sheets", folder / "points.csv", folder / "loose").exit_code == 0
    write(folder, {"_info.yaml": "title: The club\n"})
    assert "Choose a DEST outside" in run("sheets", folder / "points.csv", folder).stderr


def test_it_says_what_it_read_and_that_it_lacks_a_language(tmp_path):
    source = write(tmp_path / "Club", {"points.csv": THREE_PARTIES, "_info.yaml": "language: sv\n"})
    result = run("sheets", source, tmp_path / "out")
    assert "A, B and C" in result.stderr and "no translation into “sv”" in result.stderr
    sheet = read(tmp_path / "out" / "Club" / "role-1.html")
    assert (sheet.get("lang"), sheet.find(".//h1").get("lang")) == ("en", "sv")
    assert "no translation into “sv”" in words(sheet)


def test_a_folder_of_templates_can_add_the_language(tmp_path):
    source = write(tmp_path / "Club", {"points.csv": THREE_PARTIES, "_info.yaml": "language: sv\n"})
    write(tmp_path / "mine" / "locale" / "sv", {"sheets.po": 'msgid "No deal"\nmsgstr "Inget avtal"\n'})
    assert run("sheets", source, tmp_path / "out", "--templates", tmp_path / "mine").exit_code == 0
    assert "Inget avtal" in words(read(tmp_path / "out" / "Club" / "role-1.html"))


def test_markdown_goes_beside_the_printed_sheets_and_has_no_key(tmp_path):
    source = flat(tmp_path / "Flat")
    run("sheets", source, tmp_path / "out")
    for _ in range(2):
        result = run("sheets", source, tmp_path / "out", "--format", "markdown")
        assert result.exit_code == 0 and "Wrote 2 role sheets to" in result.stdout
    assert set(contents(tmp_path / "out" / "Flat")) == {*FILES, "role-1.md", "role-2.md"}


def test_a_pools_sheets_and_key_follow_who_meets(tmp_path):
    source = write(tmp_path / "Club", {"points.csv": THREE_PARTIES, "_info.yaml": "seats: [[A], [B, C]]\n"})
    run("sheets", source, tmp_path / "out")
    first, second, key = (read(tmp_path / "out" / "Club" / f"{name}.html") for name in ("role-1", "role-2", "key"))
    assert "You negotiate with just one of these: B or C." in words(first)
    assert "You negotiate with A." in words(second)
    meetings = [meeting.xpath(".//th[starts-with(., 'Total for')]/text()") for meeting in key.find_class("meeting")]
    assert meetings == [["Total for A", "Total for B"], ["Total for A", "Total for C"]]


def test_a_bare_table_gives_sheets_and_its_errors_name_the_file(tmp_path):
    write(tmp_path, {"club night.csv": THREE_PARTIES, "bad.csv": THREE_PARTIES.replace("5,0,1", "5,,1")})
    assert run("sheets", tmp_path / "club night.csv", tmp_path / "out").exit_code == 0
    assert set(contents(tmp_path / "out" / "club night")) == {*FILES, "role-3.html"}
    result = run("sheets", tmp_path / "bad.csv", tmp_path / "out")
    assert result.exit_code == 1 and "bad.csv" in result.stderr and "D2" in result.stderr


def test_a_markdown_sheet_cannot_steer_a_terminal(tmp_path):
    points = "Issue,Option,Buyer,Seller\nPrice,\x1b[31mLow,9,0\n,High,0,9\nNo deal,,1,1\n"
    folder = write(tmp_path / "Sale", {"points.csv": points})
    assert run("sheets", folder, tmp_path / "out", "--format", "markdown").exit_code == 0
    assert "\ufffd[31mLow" in (tmp_path / "out/Sale/role-1.md").read_text(encoding="utf-8")
