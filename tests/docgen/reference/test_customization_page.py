from dataclasses import replace

import pytest

from hani_catalog.docgen.reference import ClassTarget, TargetError

OVEN = ClassTarget(
    "bakery.Oven",
    entry_points=["bake"],
    arguments=["*_message"],
    registries=["bakery.register_topping", "bakery.toppings.register_wrapping"],
    advertised=["bake", "grill", "roast", "switch_on"],
)


def test_each_point_has_the_effect_that_the_code_gives_it(shared_bakery):
    assert shared_bakery.effects(OVEN) == {
        "bake": "live",
        "heat": "live",
        "_glaze": "live",
        "temperature": "live",
        "on_start": "live",
        "_light": "live",
        "switch_on": "live",
        "__len__": "live",
        "grill": "never called",
        "_scorch": "never called",
        "descale": "never called",
        "roast": "absent",
        "done_message": "live",
        "burnt_message": "never called",
        "register_topping": "live",
        "poppy-seeds": "live",
        "register_wrapping": "never called",
        "paper": "never called",
    }


@pytest.mark.parametrize(
    "call", ["self.grill()", "getattr(self, 'grill')()", "Oven.grill(self)", "(lambda: self.grill())()"]
)
def test_a_new_call_brings_a_chain_to_life(bakery, call):
    bakery.edit("bakery/oven.py", "        self.heat()", f"        {call}")
    effects = bakery.effects(OVEN)
    assert [effects[name] for name in ("grill", "_scorch", "burnt_message")] == ["live"] * 3
    assert effects["heat"] == "never called"


def test_a_point_shows_its_evidence_signature_and_description(shared_bakery):
    page = shared_bakery.page(OVEN)
    assert "live Called by bake. def _glaze(self, loaf: str) -> str" in page.text
    assert "done_message: str | None = None Said when a loaf is ready." in page.text
    assert 'self._done = done_message or DEFAULT_DONE DEFAULT_DONE = "Ready!"' in page.texts("//pre")
    assert "bake live Bakes each loaf | or none, as <b>asked</b>." in page.texts("//tr")


def test_advertised_points_that_do_nothing_need_a_replacement(shared_bakery):
    assert shared_bakery.page(OVEN).warnings == [
        "bakery.Oven: 'grill' is never called; give it a note that starts 'Instead'",
        "bakery.Oven: 'roast' is absent; give it a note that starts 'Instead'",
    ]


def test_a_subclass_has_the_arguments_that_it_passes_on(bakery):
    source = "from bakery import Oven\nclass Kiln(Oven):\n def __init__(self, **rest): super().__init__(**rest)"
    bakery.write("bakery/kiln.py", source)
    effects = bakery.effects(replace(OVEN, target="bakery.kiln.Kiln"))
    assert (effects["done_message"], effects["burnt_message"]) == ("live", "never called")


def test_a_base_without_source_is_admitted(bakery):
    bakery.edit("bakery/oven.py", "from appliances", "from not_installed")
    assert "A method that only not_installed.Appliance calls" in bakery.page(OVEN).text


def test_a_class_is_found_through_a_wildcard_import(bakery):
    bakery.write("bakery/__init__.py", "from .oven import *\nfrom .toppings import *\n")
    assert bakery.effects(OVEN)["poppy-seeds"] == "live"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"target": "butcher.Block"}, "no package named 'butcher'"),
        ({"target": "bakery.Stove"}, "no such class"),
        ({"target": "bakery.register_topping"}, "no such class"),
        ({"entry_points": ["fry"]}, "entry point 'fry'"),
        ({"arguments": ["*_prompt"]}, r"no constructor argument matches '\*_prompt'"),
        ({"registries": ["bakery.enrol"]}, "registry 'bakery.enrol'"),
    ],
)
def test_a_setting_that_names_nothing_is_a_one_line_error(shared_bakery, change, reason):
    target = replace(OVEN, **change)
    with pytest.raises(TargetError, match=rf"\ACannot document '{target.target}': .*{reason}.*\Z"):
        shared_bakery.page(target)


@pytest.mark.parametrize("file", ["bakery/__init__.py", "bakery/oven.py"])
def test_source_that_does_not_parse_is_a_one_line_error(bakery, file):
    bakery.write(file, "def (")
    with pytest.raises(TargetError, match=r"\ACannot document 'bakery.Oven': .*\Z"):
        bakery.page(OVEN)
