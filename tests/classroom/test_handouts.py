"""Links, slips and assignments, and the two commands that write and read them."""

import base64
import csv
import json
import shutil
import zlib
from dataclasses import replace

import lxml.html
import pytest

from hani_catalog import analyse
from hani_catalog.classroom import class_file
from hani_catalog.classroom.codes import DealCodes
from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.groups import Student, new_class
from hani_catalog.classroom.handouts import assignments, slips
from hani_catalog.classroom.links import student_links
from tests.classroom.class_kit import analysed, class_of, deal, students
from tests.scenario_kit import ROOT, run

SITE = "https://example.org/lab"
FLAT = "Everyday/FlatLease"


def held_by(link):
    packed = link.rpartition(".")[2]
    return zlib.decompress(base64.urlsafe_b64decode(packed + "===")).decode()


def test_a_link_holds_nothing_of_another_role_and_no_private_key():
    scenario = analysed(FLAT).scenario
    classroom = class_of(FLAT, 2)
    [tenant] = classroom.members(1)["Tenant"]
    link = student_links(classroom, analysed(FLAT), SITE)[tenant]
    assert link.startswith(f"{SITE}/scenarios/role.html#1.en.")
    assert classroom.secret not in held_by(link)

    landlord, own = scenario.parties
    info = replace(
        scenario.info,
        role_descriptions={**scenario.info.role_descriptions, "Landlord": "Another brief"},
        hints={**scenario.info.hints, "Landlord": {"Another": "hint"}},
        private={"evaluation": "What the study measures"},
    )
    other = replace(scenario, info=info, parties=(replace(landlord, utility=own.utility, reserved=0.1), own))
    assert student_links(classroom, analyse(other), SITE)[tenant] == link


@pytest.mark.parametrize("site", ["example.org", "javascript:alert(1)", "https://example.org/#a", "file:///site"])
def test_only_a_sites_address_is_taken(site):
    with pytest.raises(ClassError, match="not the address of a site"):
        student_links(class_of(FLAT, 2), analysed(FLAT), site)


def test_a_rosters_text_stays_text_in_the_slips_and_the_spreadsheet():
    roster = [Student("=1+1", {"Note": "@SUM(A1)"}), Student("<script>alert(1)</script>", {"Note": ""})]
    classroom = new_class(analysed(FLAT).scenario, roster)
    links = student_links(classroom, analysed(FLAT), SITE)
    first, _ = csv.DictReader(assignments(classroom, links).decode("utf-8-sig").splitlines())
    assert list(first) == ["Name", "Group", "Role", "Link", "Note"]
    assert (first["Name"], first["Note"], first["Link"]) == ("'=1+1", "'@SUM(A1)", links["=1+1"])

    page = lxml.html.fromstring(slips(classroom, analysed(FLAT), links))
    assert sorted(page.xpath("//h1/text()")) == sorted(links)
    assert (len(page.xpath("//section//svg")), page.xpath("//script")) == (2, [])


def test_a_link_too_long_for_a_qr_code_still_has_a_slip():
    classroom = class_of(FLAT, 2)
    links = dict.fromkeys((student.name for student in classroom.students), f"{SITE}#{'x' * 3000}")
    page = lxml.html.fromstring(slips(classroom, analysed(FLAT), links))
    assert page.xpath("//svg") == []
    assert "will send you a link" in page.text_content()


def test_a_slip_of_a_pool_names_the_partner_but_not_the_profile():
    id = "Business/SoftwareLicence"
    classroom = class_of(id, 2)
    vendor, customer = sorted(classroom.students, key=lambda student: student.role != "Vendor")
    page = lxml.html.fromstring(slips(classroom, analysed(id), {vendor.name: SITE}))
    assert customer.name in page.text_content()
    assert customer.role not in page.text_content()


class TestCommands:
    @pytest.fixture(autouse=True)
    def first_run(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        shutil.copytree(ROOT / "scenarios" / FLAT, "Flat")
        self.folder = tmp_path / "out" / "Flat"
        self.roster = tmp_path / "roster.csv"
        self.first = self.sheets([student.name for student in students(5)] + ["=Bo", "Zoë"])
        assert self.first.exit_code == 0, self.first.output

    def sheets(self, names=None, roster="roster.csv"):
        if names:
            self.roster.write_text("Name,Phone\n" + "".join(f"{name},+44 1\n" for name in names), encoding="utf-8")
        return run("sheets", "Flat", "out", "--roster", roster, "--site", SITE)

    def saved(self):
        return class_file.decode((self.folder / "class.json").read_bytes())[0]

    def test_the_class_is_written_beside_the_sheets_and_described(self):
        assert {"assignments.csv", "slips.html", "class.json", "key.html"} < {p.name for p in self.folder.iterdir()}
        for words in ("Read 7 students", "3 groups", "share the role"):
            assert words in self.first.output

    def test_a_second_run_keeps_the_seats_and_the_codes(self):
        before = self.saved()
        assert self.sheets().exit_code == 0
        assert self.sheets(roster=self.folder / "assignments.csv").exit_code == 0
        assert self.saved() == before

    def test_another_class_never_replaces_it(self):
        before = self.saved()
        result = self.sheets(["A", "B"])
        assert (result.exit_code, self.saved()) == (1, before)
        assert "another class" in result.output

    def test_edited_assignments_are_followed_and_never_overwritten(self):
        path = self.folder / "assignments.csv"
        rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
        rows[1][1] = "9"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        assert "has been edited" in self.sheets().output
        assert "Nobody plays" in self.sheets(roster=path).output
        assert self.saved().students[0].group == 9

    @pytest.mark.parametrize(
        "edit",
        [lambda text: text + ",,,,Ask about the room\n", lambda text: text.replace("role.html#", "short/", 1)],
        ids=["a note", "a link"],
    )
    def test_no_edit_to_the_assignments_is_lost(self, edit):
        path = self.folder / "assignments.csv"
        path.write_text(edit(path.read_text(encoding="utf-8")), encoding="utf-8")
        assert "has been edited" in self.sheets().output

    def test_assignments_that_were_only_saved_again_are_replaced(self):
        assert self.sheets([*(student.name for student in students(5)), "\x1b[31mBo"]).exit_code == 0
        path = self.folder / "assignments.csv"
        rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=";").writerows(rows)
        assert self.sheets().exit_code == 0

    def test_no_class_is_written_that_could_not_be_read(self):
        self.roster.write_text("Name,Group\nAnn,9999\nBo,9999\nCy,\nDi,\n")
        assert "no room" in run("sheets", "Flat", "other", "--roster", self.roster, "--site", SITE).output

    def test_score_reads_codes_and_names_what_is_left(self, tmp_path):
        classroom = self.saved()
        codes = [DealCodes(classroom).write(2, role, deal(classroom, 1)) for role in classroom.roles]
        (tmp_path / "chat.txt").write_text("\n".join([*codes, "1A-000-UUU"]))
        result = run("score", "Flat", "chat.txt", "--class", self.folder / "class.json", "--format", "json")
        [row] = json.loads(result.stdout)
        assert row["utilities"] == list(analysed(FLAT).scenario.utilities(deal(classroom, 1).options).values())
        for words in ("Scored 1 of 3 groups", "'1A-000-UUU'", "groups 1 and 3"):
            assert words in result.stderr
