"""Opening, editing and saving an exercise."""

import io
import zipfile

import pytest

import hani_catalog
from hani_catalog.diagnostics import limits
from hani_catalog.formats.cells.reading import Answer
from tests.formats.grid_kit import xlsx
from tests.scenario_kit import FLAT, ROOT, flat, run, wrapped
from tests.workbench.kit import ALLOTMENT, Bench, allotment, files_of

OURS = sorted(path.parent for path in (ROOT / "scenarios").glob("*/*/_info.yaml"))
PRIVATE = "evaluation: Watch who mentions the cat\npublish: false\npicture: flat.png\nrules: {naming: 'off'}\n"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def assert_strictly_clean(folder):
    result = run("check", "--strict", folder)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("source", OURS, ids=lambda path: path.name)
def test_each_of_our_scenarios_is_saved_with_nothing_lost(source, tmp_path):
    bench = Bench().open(files_of(source))
    before, after = hani_catalog.load(source), hani_catalog.load(bench.unzip(tmp_path))
    assert after.info == before.info
    assert hani_catalog.content_hash(after) == hani_catalog.content_hash(before)


def test_an_edited_exercise_passes_a_strict_check_and_opens_again_as_it_was(tmp_path):
    bench = allotment()
    bench.do("add-role")
    bench.do("add-option", issue=1)
    edits = {
        "title": "The allotment",
        "story": "A plot is **free**.\n\n  Agree: on it? #1",
        "language": "es",
        "roles.2.name": "Total",
        "roles.2.brief": "=1+1",
        "issues.1.options.2.name": "Total",
        "issues.1.options.2.points.2": "7,5",
        "issues.0.description": "For a year",
        "quorum": "2",
        "roles.1.has_veto": "on",
        "authors": "A. Teacher; B. Teacher",
    }
    for field, value in edits.items():
        bench.edit(field, value)
    assert bench.scenario.utilities(("€60", "Total", "None")) == {"Gardener": 55, "Society": 15, "Total": 7.5}
    assert (bench.scenario.info.quorum, bench.scenario.info.veto) == (2, ("Society",))

    saved = bench.download("save")
    assert_strictly_clean(bench.unzip(tmp_path))
    again = Bench().open({"TheAllotment.zip": saved})
    assert again.scenario == bench.scenario
    assert again.download("save") == saved


def test_a_warning_is_shown_and_then_saved_as_meant(tmp_path):
    bench = allotment()
    bench.edit("roles.0.no_deal", "99")
    assert "Warning:" in bench.text
    bench.do("go", step="share")
    assert "Save the zip as it is" in bench.text
    assert_strictly_clean(bench.unzip(tmp_path))


def test_words_that_the_forms_do_not_show_follow_a_renaming(tmp_path):
    bench = Bench().open(files_of(flat(tmp_path / "Flat", info=PRIVATE + "issue_format: {Rent: '€{:,}'}\n")))
    assert [option.name for option in bench.work.draft.issues[0].options] == ["€900", "€1,000", "€1,100"]
    bench.edit("roles.1.name", "landlord")  # On the way to another name.
    assert "Two roles are called 'landlord'" in bench.text
    bench.edit("roles.1.name", "landlord's tenant")
    bench.edit("issues.0.name", "Price")
    saved = hani_catalog.load(bench.unzip(tmp_path / "saved"))
    assert list(saved.info.hints) == ["landlord's tenant"]
    assert saved.info.issue_format == {"Price": "€{:,}"}
    assert saved.info.private == {"evaluation": "Watch who mentions the cat"}
    assert saved.info.unused == {"picture": "flat.png"}
    assert saved.utilities((1000, 6, "Banned"))["landlord"] == pytest.approx(0.52)

    bench.edit("issues.0.options.0.name", "Free")
    assert bench.scenario.issues[0].values == ("Free", "€1,000", "€1,100")


def test_a_proposal_says_what_becomes_public_and_leaves_private_notes_out(tmp_path):
    bench = Bench(repo_url="https://github.com/a/b", tree="scenarios")
    bench.open(files_of(flat(tmp_path / "Flat", info=PRIVATE)))
    page = bench.do("go", step="share")["html"]
    assert page.index("This becomes public") < page.index("Download the folder") < page.index("/a/b/fork")
    folder = bench.unzip(tmp_path / "proposed", public="yes")
    assert_strictly_clean(folder)
    words = (folder / "_info.yaml").read_text()
    assert "Renting a flat" in words and "mentions the cat" not in words and "publish" not in words


def test_a_discount_is_kept_until_she_gives_it_up(tmp_path):
    discounted = wrapped("type: ExpDiscountedUFun\nname: tenant\ndiscount: 0.9\nfactor: step")
    bench = Bench().open(files_of(flat(tmp_path / "Flat", files={"tenant.yml": discounted})))
    bench.edit("story", "Hurry.")
    assert "cannot hold the discount" in bench.text
    assert hani_catalog.load(bench.unzip(tmp_path / "saved")).parties[1].discounts
    bench.do("simplify")
    assert 'id="issues.0.options.0.points.0"' in bench.answer["html"]
    assert not bench.scenario.parties[1].discounts


def test_a_bad_number_is_shown_at_its_field_and_holds_up_what_needs_a_scenario():
    bench = allotment()
    page = bench.edit("issues.1.options.0.points.1", "lots")["html"]
    assert 'value="lots" aria-label="Shed, Allowed: points for Society" autocomplete="off" aria-invalid' in page
    assert "The field for 'Allowed' under Society" in bench.text and "Cell" not in bench.text
    bench.do("go", step="groups")
    assert "The exercise has errors" in bench.text
    assert "has errors" in bench.refusal("save")


def test_the_sentences_follow_an_edit():
    bench = allotment()
    assert "compatible" not in bench.text
    bench.edit("issues.1.options.0.points.1", "30")
    assert "compatible on Shed" in bench.text


def test_undo_takes_back_one_field_at_a_time_and_a_reload_keeps_the_rest():
    bench = allotment()
    for typed in ("T", "Th", "The plot"):
        bench.edit("title", typed)
    bench.do("remove-issue", issue=0)
    bench.do("undo")
    assert (bench.work.draft.title, len(bench.work.draft.issues)) == ("The plot", 3)
    bench.do("undo")
    assert bench.work.draft.title == "allotment"
    bench.do("redo")
    assert Bench(bench.kept).work == bench.work and bench.work.draft.title == "The plot"
    bench.do("clear")
    bench.do("undo")
    assert Bench(bench.kept).work.draft is None


def test_going_back_to_a_step_of_a_cleared_draft_shows_the_start():
    bench = allotment()
    bench.do("clear")
    bench.do("go", step="points")
    assert bench.work.step == "start"


def test_a_blank_start_has_no_problems(tmp_path):
    bench = Bench()
    bench.do("start-blank")
    assert bench.session.desk.checked.warnings == []
    assert_strictly_clean(bench.unzip(tmp_path))


def test_clicks_settle_an_untidy_table():
    untidy = ALLOTMENT.replace("No deal,,", "\n,Walking away gives,").replace(",€90,20,20", ",€90,20,")
    bench = Bench()
    page = bench.do("paste-cells", text=untidy.replace(",", "\t"))["html"]
    assert "is-issue" in page and "has-error" in page
    bench.refusal("accept")
    bench.do("answer", sheet="", row=10, text="no deal")
    bench.do("answer", sheet="", row=3, column=4, text="20")
    Bench(bench.kept).do("accept")
    bench.do("accept")
    assert hani_catalog.content_hash(bench.scenario) == hani_catalog.content_hash(allotment().scenario)


def test_she_chooses_the_encoding_from_previews():
    bench = Bench()
    bench.do("open", {"działka.csv": ALLOTMENT.replace("Gardener", "Działkowiec").encode("cp1250")})
    assert "Działkowiec" in bench.text and "Dzia³kowiec" in bench.text
    bench.do("choose", encoding="cp1250")
    bench.do("accept")
    assert bench.scenario.parties[0].name == "Działkowiec"


@pytest.mark.parametrize("format", ["genius", "geniusweb", "negmas", "table"])
def test_every_format_opens_as_a_zip_a_folder_or_loose_files(format, tmp_path):
    source = flat(tmp_path / "Flat")
    assert run("convert", source, tmp_path / "out", "--to", format, "--allow", "reserved").exit_code == 0
    files = files_of(tmp_path / "out")
    loose = {path.rpartition("/")[2]: content for path, content in files.items()}
    for dropped in (files, loose, {"Flat.zip": zipped(files)}):
        utilities = Bench().open(dropped).scenario.utilities(("1000", "6", "Banned"))
        assert utilities == pytest.approx({"landlord": 0.52, "tenant": 0.375})


def test_she_chooses_among_the_scenarios_of_a_tree(tmp_path):
    flat(tmp_path / "tree" / "One")
    flat(tmp_path / "tree" / "Two", ("_info.yaml", "a flat", "a house"))
    bench = Bench()
    bench.do("open", files_of(tmp_path / "tree"))
    bench.do("choose", id="Two")
    assert bench.work.draft.title == "Renting a house"


BAD = {
    "old Excel": {"a.xls": b"\xd0\xcf\x11\xe0"},
    "damaged workbook": {"a.xlsx": b"PK\x03\x04 and no more"},
    "empty": {"a.csv": b""},
    "too large": {"a.csv": b"1" * (limits.FILE_BYTES.most + 1)},
    "code": {f"A/{name}": text for name, text in (FLAT | {"tenant.yml": "!!python/name:os.system"}).items()},
}


@pytest.mark.parametrize("files", BAD.values(), ids=BAD)
def test_a_bad_file_gets_the_command_lines_error_and_the_draft_stays(files, tmp_path):
    for path, content in files.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    [problem] = hani_catalog.check(tmp_path / next(iter(files)).partition("/")[0])
    bench = allotment()
    draft = bench.work.draft
    bench.attempt("open", files)
    assert problem.message in bench.text
    assert Bench(bench.kept).work.draft == draft


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.zip": b"no zip"}, "not a zip that can be read"),
        ({"a.zip": zipped({"../a.yml": "x"})}, "leaves the zip"),
        ({"slides.pdf": b"%PDF"}, "This is not a scenario"),
        ({"class.json": b"[1"}, "not a whole class file"),
    ],
)
def test_what_is_no_scenario_is_refused(files, words):
    assert words in allotment().refusal("open", files)


def test_names_and_stories_stay_text_on_every_screen():
    bench = Bench()
    hostile = "<img src=x onerror=alert(1)>'\"<b>"
    pages = [bench.do("paste-cells", text=ALLOTMENT.replace("Shed", "<img src=x>"))["html"]]
    bench.do("accept")
    for field in ("title", "story", "roles.0.name", "roles.0.brief", "issues.0.name", "issues.0.options.0.name"):
        bench.edit(field, hostile)
    bench.do("take-roster", text="<img src=x>\nSecond")
    bench.do("settle", group=1, ending="deal", **{"issue-0": hostile, "issue-1": "Allowed", "issue-2": "None"})
    for step in ("points", "story", "share", "groups", "deals", "debrief", "start"):
        pages.append(bench.do("go", step=step)["html"])
    assert all("lt;img" in page and "<img" not in page for page in pages)


def test_each_role_has_a_sheet_with_only_its_own_brief():
    bench = allotment()
    bench.edit("roles.0.brief", "You come by bus.")
    sheets = [bench.do("print-sheet", name=name)["document"]["content"] for name in ("role-1.html", "role-2.html")]
    assert [b"You come by bus" in sheet for sheet in sheets] == [True, False]


def test_a_block_of_cells_is_pasted_into_the_points_as_one_step():
    bench = allotment()
    bench.do("paste-points", at="issues.2.options.1.points.0", text="1\t44\r\n46\t47\r\n")
    draft = bench.work.draft
    assert (draft.issues[2].options[1].points, [role.no_deal for role in draft.roles]) == (["1", "44"], ["46", "47"])
    assert "do not fit" in bench.refusal("paste-points", at="issues.0.options.0.points.1", text="1\t2")
    bench.do("undo")
    assert bench.work.draft == allotment().work.draft


def test_one_click_leaves_out_every_row_in_question():
    bench = Bench()
    bench.do("paste-cells", text=ALLOTMENT + ",Target,70,70\n,Minimum,50,50\n")
    assert "Leave out the 2 rows" in bench.text
    bench.do("pass-over-rows")
    bench.do("accept")
    assert hani_catalog.content_hash(bench.scenario) == hani_catalog.content_hash(allotment().scenario)


def test_an_answer_about_one_role_s_sheet_settles_the_same_row_of_the_others():
    def table(low, high, no_deal):
        return [
            ["Issue", "Option", "Points"],
            ["Fee", "Low", low],
            [None, "Mid", 20],
            [None, "High", high],
            ["Slot", "Early", high],
            [None, "Late", low],
            [None, "If you walk out", no_deal],
        ]

    bench = Bench()
    bench.do("open", {"gig.xlsx": xlsx(table(0, 30, 25), sheet="Band", other_sheets={"Promoter": table(30, 0, 35)})})
    bench.do("answer", sheet="Band", row="7", column="0", text=Answer.NO_DEAL.value)
    bench.do("accept")
    assert {party.name: party.reserved for party in bench.scenario.parties} == {"Band": 25, "Promoter": 35}
