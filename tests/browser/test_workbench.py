"""Both of the Workbench's jobs from start to end, with the real runtime and no other host."""

import csv
import io
import os
import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from openpyxl import Workbook
from playwright.sync_api import expect

from hani_catalog.classroom import class_file
from hani_catalog.classroom.agenda import Deal
from hani_catalog.classroom.codes import DealCodes
from hani_catalog.render.layout import Options
from hani_catalog.workbench.page import Home, workbench_site
from tests.browser.downloads import downloaded
from tests.scenario_kit import ROOT, run
from tests.sites import in_firefox_too, variant
from tests.workbench.kit import ALLOTMENT, Bench, roster

PATIENCE = 120_000
PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
VOTE = """\
Issue,Option,Port,Union,Town,Fishers,Bank
Site,North,30,10,0,0,20
,South,10,20,30,10,10
,Island,0,0,20,40,0
Jobs,Local,0,40,30,10,0
,Open,30,0,0,5,25
Loan,Small,0,0,20,20,30
,Large,40,20,0,0,5
No deal,,35,30,40,20,30
"""


@pytest.fixture(scope="module")
def address(publish):
    if missing := workbench_site([], Options(), Home("")).missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)

    def fill(tree):
        shutil.copytree(ROOT / "scenarios" / "Workplace" / "JobOffer", tree / "Workplace" / "JobOffer")
        shutil.copytree(ROOT / "scenarios" / "Civic" / "WindFarm", tree / "Civic" / "WindFarm")
        variant(tree / "Study", 0.4, info="publish: story\n")

    return publish("workbench", fill, plugin={"workbench": True}, repo_url="https://github.com/a/b")


def ready(page):
    page.set_default_timeout(PATIENCE)
    page.wait_for_selector("#app[aria-busy=false] #heading")
    return page


def settle(page):
    page.wait_for_selector("#app[aria-busy=false]")


def press(page, name, within=None):
    """By keyboard."""
    (within or page).get_by_role("button", name=name).first.press("Enter")
    settle(page)


def fill(page, label, text):
    page.get_by_label(label).first.fill(text)
    settle(page)


def saved(page, name):
    return downloaded(page.get_by_role("button", name=name))


def drop(page, name, content):
    script = """([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      const event = new Event("drop", { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
    }"""
    page.evaluate(script, [name, list(content)])
    settle(page)


def untidy_workbook():
    """A title, an empty margin, a column of notes, a hidden row, a gap, and no deal in other words."""
    book = Workbook()
    sheet = book.active
    sheet.append([None, "Allotments, week 3"])
    sheet.append([])
    for number, line in enumerate(ALLOTMENT.splitlines()[:-1]):
        cells = [int(text) if text.isdigit() else text or None for text in line.split(",")]
        sheet.append([None, *cells, "Notes" if number == 0 else "ask first"])
    sheet.append([None, None, "Every week", 0, 90])
    sheet.row_dimensions[sheet.max_row].hidden = True
    sheet.append([])
    sheet.append([None, None, "What you keep by staying home", 45, 45])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def run_class(page, deals, tmp_path):
    """Seats 41 students, hands in every role's code, and holds the debrief's figures against `score`'s."""
    press(page, "Groups")
    fill(page, "Your students", roster(41))
    press(page, "Make the groups")
    classroom, exercise = class_file.decode(saved(page, "Save the class"))
    assert len(classroom.students) == 41 and classroom.vacancies() == []

    codes, issues = DealCodes(classroom), list(classroom.agenda.issues)
    chat, table = [], [["Group", *issues]]
    for group, roles in classroom.groups.items():
        options = deals[group % len(deals)]
        deal = Deal(options and dict(zip(issues, options, strict=True)))
        chat += [f"11:{group:02} From a student: we got {codes.write(group, role, deal)} :)" for role in roles]
        table.append([group, *(options or ["no deal"] * len(issues))])
    press(page, "Collect the deals")
    fill(page, "Paste anything", "\n".join(chat))
    press(page, "Add them")
    expect(page.locator("#outstanding")).to_have_text("Every group is in.")
    press(page, "Show the debrief")
    expect(page.locator("#debrief")).to_be_focused()

    (tmp_path / "Exercise").mkdir()
    for name, content in exercise.items():
        (tmp_path / "Exercise" / name).write_bytes(content)
    (tmp_path / "deals.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in table), encoding="utf-8")
    arguments = ("score", tmp_path / "Exercise", tmp_path / "deals.csv")
    expected = list(csv.DictReader(io.StringIO(run(*arguments, "--format", "csv").stdout)))
    ours = list(csv.DictReader(io.StringIO(saved(page, "Download the scores").decode("utf-8-sig"))))
    assert len(ours) == len(expected) == len(classroom.groups)
    for our_row, row in zip(ours, expected, strict=True):
        del row["scenario"]
        assert {name: figure(our_row[name]) for name in row} == {name: figure(text) for name, text in row.items()}

    # With the same names, the projected page is the command's report, word for word.
    (tmp_path / "class.json").write_bytes(saved(page, "Save the class"))
    run("score", tmp_path / "Exercise", "--class", tmp_path / "class.json", "--report", tmp_path / "report.html")
    assert words(page.locator("#debrief").get_attribute("srcdoc")) == words((tmp_path / "report.html").read_text())
    return ours


def figure(text):
    return round(float(text), 9) if re.fullmatch(r"-?\d+\.\d+", text) else text


def words(html):
    return re.sub(r"<[^>]*>", " ", html).split()


@in_firefox_too
def test_an_untidy_workbook_and_a_vote_each_reach_a_debrief_with_the_figures_of_score(visit, address, tmp_path):
    page = ready(visit("workbench/index.html", root=address))
    requests = []
    page.on("request", lambda request: request.url.startswith("http") and requests.append(request.url))
    drop(page, "Week 3 (final).xlsx", untidy_workbook())
    expect(page.locator(".grid .is-issue")).to_have_count(3)
    press(page, "Not part of the table", page.get_by_role("group", name="What row 11 is"))
    press(page, "The points for no deal", page.get_by_role("group", name="What row 13 is"))
    press(page, "go on")
    expect(page.get_by_label("No deal: points for Society")).to_have_value("45")
    deals = [("€90", "Allowed", "Four a year"), ("€60", "Not allowed", "None"), None]
    (tmp_path / "pairs").mkdir()
    scores = run_class(page, deals, tmp_path / "pairs")
    assert [float(row["utility_Gardener"]) for row in scores[:3]] == [55, 45, 65]

    press(page, "Open or clear")
    fill(page, "Paste cells", VOTE.replace(",", "\t"))
    press(page, "Read the cells")
    press(page, "go on")
    page.get_by_label("A deal needs").select_option("4")
    page.get_by_role("checkbox", name="Port").check()
    settle(page)
    (tmp_path / "vote").mkdir()
    scores = run_class(page, [("Island", "Local", "Small"), ("South", "Local", "Large")], tmp_path / "vote")
    assert [row["passes"] for row in scores[:2]] == ["True", "False"]

    # This one has curves, and NegMAS does not run in a browser.
    press(page, "Open or clear")
    page.get_by_label("Start from the catalogue").select_option("Civic/WindFarm")
    press(page, "Open it")
    expect(page.locator("#heading")).to_contain_text("Turbines on the ridge")
    assert requests == []


def test_a_draft_outlasts_undo_a_bad_file_and_a_reload_and_every_screen_passes_axe(visit, address):
    page = visit("scenarios/Workplace/JobOffer/", root=address)
    page.get_by_role("link", name="Edit it or run a class").click()
    ready(page)
    points = page.locator("[id='issues.0.options.0.points.0']")
    before, plot = points.input_value(), page.locator("#plot").inner_html()
    points.select_text()
    page.keyboard.type("1234")
    settle(page)
    expect(points).to_be_focused()
    expect(points).to_have_value("1234")
    assert page.locator("#plot").inner_html() != plot
    page.keyboard.press("Control+z")
    settle(page)
    expect(points).to_have_value(before)
    press(page, "Redo")
    below = page.locator("[id='issues.0.options.1.points.0']")
    below.evaluate(PASTE, "7\t8\n")
    settle(page)
    expect(page.locator("[id='issues.0.options.1.points.1']")).to_have_value("8")

    drop(page, "notes.zip", b"not a zip")
    expect(page.locator("#notice")).to_contain_text("not a zip that can be read")
    page.evaluate("location.hash = 'scenario=Study'")
    expect(page.locator("#trouble")).to_contain_text("publishes no points")
    page.reload()
    expect(ready(page).locator("[id='issues.0.options.0.points.0']")).to_have_value("1234")

    def check(screen):
        for scheme, width in (("light", 1280), ("dark", 390)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 900})
            found = Axe().run(page, options={"iframes": False, "resultTypes": ["violations"]}).response["violations"]
            assert [(screen, each["id"], each["nodes"][0]["html"]) for each in found] == []
            assert page.evaluate("document.documentElement.scrollWidth") <= width, screen

    for step in ("Points", "Story", "Print and save"):
        press(page, step)
        check(step)
    press(page, "Teacher’s key")
    expect(page.frame_locator("dialog iframe").locator("h1")).to_be_visible()
    page.keyboard.press("Escape")
    press(page, "Teacher’s key")
    for move, step in (("back", "Story"), ("back", "Points"), ("forward", "Story")):
        page.evaluate(f"history.{move}()")
        expect(page.locator("[aria-current=step]")).to_have_text(step)
    press(page, "Groups")
    fill(page, "Your students", roster(5))
    press(page, "Make the groups")
    press(page, "Move Student 01")
    check("groups")

    student = visit(page.get_by_role("link", name="Student 02").get_attribute("href"), width=390)
    student.wait_for_selector("fieldset")
    for issue in student.locator("fieldset").all():
        issue.get_by_role("radio").first.check()
    student.get_by_role("button", name="We made this deal").click()
    press(page, "Deals")
    fill(page, "Paste anything", student.locator("main").inner_text())
    press(page, "Add them")
    expect(page.locator("#heading")).to_contain_text("1 of 2 groups scored")
    press(page, "Type it in")
    check("deals")
    drop(page, "deals.csv", b"Group,First,Second,Third,Fourth,Fifth,Sixth\n2,a,b,c,d,e,f")
    expect(page.locator("#heading")).to_contain_text("No deal could be read")
    check("unclear")
    press(page, "Debrief")
    check("debrief")
    press(page, "Open or clear")
    check("start")
    drop(page, "untidy.xlsx", untidy_workbook())
    check("reading")

    # NumPy's own integers have 32 bits in a browser, and this has more good deals than they can count.
    rows = [f"Issue {i},Choice {n},{n * (i + 3)},{(6 - n) * (20 - i)}" for i in range(12) for n in range(7)]
    table = "\n".join(["Issue,Option,Buyer,Seller", *rows, "No deal,,200,400"])
    drop(page, "large.csv", table.encode())
    press(page, "go on")
    sentences = " ".join(page.locator("#sentences").inner_text().split())
    assert "beat walking away for everyone" in sentences
    assert sentences in Bench().open({"large.csv": table}).text
