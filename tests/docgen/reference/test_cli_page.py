import pytest

from hani_catalog.docgen.reference import CliTarget, TargetError

CLICK = CliTarget("bakery", "bakery.click_cli:cli")
TYPER = CliTarget("bakery", "bakery.typer_cli:app")


@pytest.mark.parametrize(
    ("target", "anchor", "row"),
    [
        (CLICK, ":LOAF", "LOAF Required Type: text"),
        (CLICK, "--size", "--size -s Type: choice Choices: small, large Default: small Environment: SIZE"),
        (CLICK, "--count", "--count Required Type: integer ≥ 1 and < 12 Environment: BAKERY_ORDER_COUNT"),
        (CLICK, "--pin", "--pin Type: text Environment: BAKERY_ORDER_PIN"),
        (CLICK, "-v", "-v Type: counter Default: 0 Environment: BAKERY_ORDER_V"),
        (CLICK, "--extra", "--extra (DEPRECATED) Type: text, repeatable Environment: BAKERY_ORDER_EXTRA"),
        (TYPER, ":loaves", "loaves What to bake. Required Type: text, repeatable"),
        (TYPER, "--size", "--size Type: choice Choices: small, large Default: small Environment: SIZE"),
        (TYPER, "--sliced", "--sliced --no-sliced Type: flag Default: --sliced"),
        (TYPER, "--count", "--count How many. Type: integer ≥ 1 Default: 1"),
        (TYPER, "--receipt", "--receipt Type: file Default: none is kept"),
    ],
)
def test_a_parameter_has_an_anchor_and_its_facts(shared_bakery, target, anchor, row):
    assert shared_bakery.page(target)[f"bakery.order{anchor}"] == row


def test_a_command_has_usage_a_summary_and_its_public_help(shared_bakery):
    page = shared_bakery.page(CLICK)
    assert "bakery order [OPTIONS] LOAF" in page.texts("//pre")
    assert page.texts("//tr[td/a/@href='#bakery.order']") == ["order Orders a loaf."]
    assert "kept   as\nit     is\n" in page.tree.xpath("//pre/code/text()")
    assert "Orders close at noon." in page.text
    assert "maintainers" not in page.text


def test_a_deprecated_command_says_so(shared_bakery):
    assert "bakery close Deprecated." in shared_bakery.page(TYPER).text


def test_help_is_not_taken_for_markup(shared_bakery):
    assert "Cuts <b>thin</b> *slices* for __you__ | me." in shared_bakery.page(CLICK)["bakery.order--sliced"]


def test_panels_that_differ_only_in_case_are_one(shared_bakery):
    page = shared_bakery.page(TYPER)
    assert page.texts("//h3") == ["Options", "Shape options"]
    assert page.tree.xpath("//h3[.='Shape options']/following-sibling::div[1]//tr/@id") == [
        "bakery.order--size",
        "bakery.order--sliced",
    ]


@pytest.mark.parametrize("target", [CLICK, TYPER])
def test_hidden_things_stay_hidden(shared_bakery, target):
    text = shared_bakery.page(target).text
    assert "--recipe" not in text
    assert "launder" not in text


@pytest.mark.parametrize(
    ("option", "default"),
    [
        ("home", "~/orders"),
        ("here", "./out"),
        ("bundled", "…/bakery/menu.txt"),
        *(
            (option, "computed at run time")
            for option in ["factory", "address", "chance", "day", "utc", "epoch", "user"]
        ),
    ],
)
def test_defaults_owe_nothing_to_the_builder(shared_bakery, option, default):
    assert f"Default: {default} Environment" in shared_bakery.page(CLICK)[f"bakery.audit--{option}"]


def test_help_owes_nothing_to_the_builder(shared_bakery):
    page = shared_bakery.page(CLICK)
    assert "Usually ~/orders." in page["bakery.audit--home"]
    assert "Such as … today." in page["bakery.audit--chance"]


def test_another_builder_in_another_folder_gets_the_same_page(shared_bakery, bakery, monkeypatch):
    expected = shared_bakery.references(CLICK).pages()
    monkeypatch.setenv("BAKERY_SECRET", "hunter2")
    assert bakery.references(CLICK).pages() == expected


def test_the_page_names_the_version(bakery):
    bakery.write("bakery-2.5.dist-info/METADATA", "Name: bakery\nVersion: 2.5\n")
    assert "Generated from bakery 2.5." in bakery.page(TYPER).text


@pytest.mark.parametrize(
    ("target", "source", "reason"),
    [
        ("butcher.cli:app", "", "no package named 'butcher' is installed"),
        ("bakery.nowhere:app", "", "No module named 'bakery.nowhere'"),
        ("faulty:app", "", "has no attribute 'app'"),
        ("faulty:app", "app = 3", "expected a click command or a typer app"),
        ("faulty:app", "def (", "SyntaxError"),
        ("faulty:app", "raise RuntimeError('no\\nflour')", "RuntimeError: no flour"),
        ("faulty:app", "raise SystemExit(4)", "SystemExit: 4"),
        ("faulty:app", "import os; os._exit(3)", "ended Python with status 3"),
        (
            "faulty:app",
            "import click, getpass; app = click.Group(commands={getpass.getuser(): click.Command('x')})",
            "differ from run to run",
        ),
    ],
)
def test_an_unreadable_target_is_named_in_one_line(bakery, target, source, reason):
    bakery.write("faulty.py", source)
    with pytest.raises(TargetError, match=rf"\ACannot document '{target}': .*{reason}.*\Z"):
        bakery.page(CliTarget("faulty", target))


def test_two_targets_cannot_share_a_page(shared_bakery):
    with pytest.raises(TargetError, match=r"another target also has the page reference/cli/bakery\.md"):
        shared_bakery.references(CLICK, TYPER).pages()
