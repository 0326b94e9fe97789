"""The four command lines of this project's own site."""

import pkgutil
import re
from importlib.metadata import version
from pathlib import Path

import pytest
import typer

DISTRIBUTIONS = {"negmas": "negmas", "negotiate": "negmas", "hani": "hani", "hani-catalog": "hani-catalog"}


def visible(command, anchor):
    yield anchor, command
    for name, child in getattr(command, "commands", {}).items():
        if not child.hidden:
            yield from visible(child, f"{anchor}.{name}")


@pytest.mark.parametrize("name", DISTRIBUTIONS)
def test_the_page_is_complete_and_clean(our_site, our_targets, name):
    page = our_site.page(our_targets[name])
    root = pkgutil.resolve_name(our_targets[name].target)
    commands = dict(visible(typer.main.get_command(root) if isinstance(root, typer.Typer) else root, name))

    for anchor, command in commands.items():
        assert page[anchor] == anchor.replace(".", " ")
        parameters = [each for each in command.params if not getattr(each, "hidden", False)]
        options = [each for each in parameters if each.param_type_name == "option"]
        rows = [each for each in page.anchors if re.fullmatch(rf"{re.escape(anchor)}(--.+|-\w)", each)]
        shown = [page.texts(f"//tr[@id='{row}']/td[1]")[0] for row in rows]
        expected = [" ".join(option.opts + option.secondary_opts) for option in options]
        assert sorted(shown) == sorted([*expected, "--help"]), anchor
        assert len(page.texts(f"//tr[starts-with(@id, '{anchor}:')]")) == len(parameters) - len(options)

    assert page.warnings == []
    assert len(page.anchors) == len(set(page.anchors))
    assert f"Generated from {DISTRIBUTIONS[name]} {version(DISTRIBUTIONS[name])}." in page.text
    assert not re.search(rf"Sentinel|UNSET| at 0x|{re.escape(str(Path.home()))}/|/tmp/", page.text)
