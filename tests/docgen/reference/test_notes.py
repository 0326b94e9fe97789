import pytest

from hani_catalog.docgen.reference import ClassTarget, CliTarget, TargetError

CLI = CliTarget("bakery", "bakery.click_cli:cli", notes="notes.md")
OVEN = ClassTarget("bakery.Oven", notes="notes.md", entry_points=["bake"], arguments=["*_message"])


@pytest.fixture
def page_with(shared_bakery):
    def page(target, notes):
        shared_bakery.write("notes.md", notes)
        return shared_bakery.page(target)

    return page


def test_a_note_goes_under_each_command_in_its_heading(page_with):
    page = page_with(CLI, "Welcome.\n\n## bakery order, bakery audit\n\nCash only.\n\n```\n## no heading\n```")
    assert page.warnings == []
    assert page.texts("//p[.='Welcome.']/preceding-sibling::h1") == ["bakery"]
    assert page.texts("//p[.='Cash only.']/preceding-sibling::h2[1]") == ["bakery audit", "bakery order"]


@pytest.mark.parametrize(
    ("mention", "anchor"),
    [
        ("--whole", "bakery.order--sliced"),
        ("-s large", "bakery.order--size"),
        ("--size=large", "bakery.order--size"),
        ("bakery order --count 2 --sliced 'rye loaf' | tee --append log", "bakery.order"),
        ("bakery order rye audit --day monday", "bakery.audit"),
    ],
)
def test_a_mention_links_to_its_place(page_with, mention, anchor):
    page = page_with(CLI, f"## bakery order\n\nTry `{mention}`.")
    assert page.warnings == []
    assert page.tree.xpath("//p[starts-with(., 'Try')]/a/@href") == [f"#{anchor}"]


@pytest.mark.parametrize(
    ("target", "notes", "warning"),
    [
        (CLI, "\n## bakery sell\nText", "2: this note is about 'bakery sell', which is not a command"),
        (CLI, "## bakery order\n\nUse `--huge`.", "3: 'bakery order' has no option '--huge'"),
        (CLI, "## bakery audit\nUse `--size`.", "2: 'bakery audit' has no option '--size'"),
        (CLI, "Use `bakery\nsell`.", "1: 'bakery' has no command 'sell'"),
        (CLI, "```console\n$ bakery order \\\n  --huge\n```", "1: 'bakery order' has no option '--huge'"),
        (CLI, "`bakery order rye --count 2`", "1: 'bakery order' reads '--count' only before its arguments"),
        (CLI, "Gone: <del>`--size`</del>.", "1: '--size' is struck out, but it exists"),
        (OVEN, "## roast\nText", "1: this note is about 'roast', which Oven lacks"),
        (OVEN, "Override `roast()`.", "1: 'roast' is not a customization point"),
        (OVEN, "Pass `cold_message=`.", "1: 'cold_message' is not a customization point"),
    ],
)
def test_a_stale_note_is_reported_with_its_line(page_with, target, notes, warning):
    assert page_with(target, notes).warnings == [f"notes.md:{warning}"]


def test_other_programs_and_removed_options_may_be_mentioned(page_with):
    notes = "See `ls --all`, <del>`--huge`</del> and `it's`.\n\n```python\nbakery = 1\n```"
    assert page_with(CLI, notes).warnings == []


def test_a_replacement_is_shown_in_the_table(page_with):
    page = page_with(OVEN, "## grill\n\nInstead, override\n`bake()`.\n\nMore detail.")
    assert page.warnings == []
    assert page.texts("//tr[td[1]/a/@href='#grill']") == ["grill never called Instead, override bake()."]


def test_a_replacement_for_a_live_point_is_stale(page_with):
    assert page_with(OVEN, "## bake\nInstead, buy it.").warnings == [
        "bakery.Oven: 'bake' is live, but its note names a replacement"
    ]


def test_missing_notes_are_named(shared_bakery):
    with pytest.raises(TargetError, match=r"cannot read its notes, lost\.md: No such file"):
        shared_bakery.page(CliTarget("bakery", "bakery.click_cli:cli", notes="lost.md"))
