"""Holds the page on LLMNegotiator, its notes and the tips against real negotiations."""

import re

import pytest


@pytest.fixture
def llm_negotiator():
    from negmas_llm import LLMNegotiator

    return LLMNegotiator


@pytest.fixture
def effects(our_site, our_targets):
    return our_site.effects(our_targets["LLMNegotiator"])


def test_the_nine_advertised_methods_are_accounted_for(our_site, our_targets, effects):
    target = our_targets["LLMNegotiator"]
    assert sorted(effects[name] for name in target.advertised) == ["absent"] * 3 + ["live"] + ["never called"] * 5
    assert our_site.page(target).warnings == []


def test_the_methods_marked_live_are_those_that_a_negotiation_calls(llm_negotiator, effects, negotiate):
    called = set()

    def spy_on(name):
        def override(self, *args, **kwargs):
            called.add(name)
            return getattr(llm_negotiator, name)(self, *args, **kwargs)

        return override

    methods = {name for name, member in vars(llm_negotiator).items() if callable(member)} - {"__init__"}
    negotiate(type("Spy", (llm_negotiator,), {name: spy_on(name) for name in methods})("openai", "stand-in"))
    assert {name: effects[name] for name in methods} == {
        name: "live" if name in called else "never called" for name in methods
    }
    assert not any(hasattr(llm_negotiator, name) for name in effects if effects[name] == "absent")


def test_every_prompt_is_live_and_reaches_the_model(llm_negotiator, effects, model, negotiate):
    prompts = [name for name in effects if isinstance(vars(llm_negotiator).get(name), property)]
    buyer = llm_negotiator("openai", "stand-in", **{name: name for name in prompts})
    negotiate(buyer)
    buyer.on_preferences_changed([])
    assert {*model.prompts, *model.system_prompts} == set(prompts)
    assert {effects[name] for name in prompts} == {"live"}


def test_every_built_in_tag_is_listed(effects):
    from negmas_llm import Tag

    assert {effects[tag.value] for tag in Tag} == {"live"}


@pytest.mark.parametrize("tag", ["outcome-space", "utility-function", "opponent-utility-function", "nmi"])
def test_replacing_a_tag_does_what_a_format_method_cannot(llm_negotiator, model, negotiate, tag):
    from negmas_llm import get_tag_handler, register_tag_handler

    original = get_tag_handler(tag)
    register_tag_handler(tag, lambda _: "in my own words")
    try:
        negotiate(llm_negotiator("openai", "stand-in"))
    finally:
        register_tag_handler(tag, original)
    assert "in my own words" in model.prompts[0]


def test_the_tags_said_to_report_no_offers_still_report_none(llm_negotiator, our_site, model, negotiate):
    notes = (our_site.root / "docs/_notes/LLMNegotiator.md").read_text(encoding="utf-8")
    tags = re.search(r"## (.+)\n\nCaution: reports no offers", notes)[1].split(", ")
    prompt = "\n".join("{{{{" + tag + "}}}}" for tag in ["current-state", *tags])
    negotiate(llm_negotiator("openai", "stand-in", round_prompt=prompt))
    lines = model.prompts[-1].splitlines()
    assert "300" in "".join(lines[: -len(tags)])
    assert not re.search(r"\d|\{\{|Error", "".join(lines[-len(tags) :]))


def test_the_prompts_still_have_their_traps(llm_negotiator, model, negotiate):
    buyer = llm_negotiator(
        "openai",
        "stand-in",
        system_prompt="{{reserved-value}}",
        preferences_prompt="{nmi_docstring} {ufun_docstring} {{reserved-value}}",
        preferences_changed_prompt="{{reserved-value}} {{{{reserved-value}}}}",
        round_prompt="{{reserved-value}} {{{{reserved-value}}}}",
    )
    negotiate(buyer)
    buyer.on_preferences_changed([])
    assert model.system_prompts == {"{{reserved-value}}"}
    assert model.prompts[0] == "{nmi_docstring} {ufun_docstring} 0.3"
    assert model.prompts[-2:] == ["{reserved-value} 0.3"] * 2


def test_the_utility_tag_still_evaluates_its_argument(llm_negotiator, model, negotiate):
    negotiate(llm_negotiator("openai", "stand-in", preferences_prompt="{{utility(outcome=[50*2, 1])}}"))
    assert model.prompts[0] == "1.0"


def test_overriding_a_prompt_property_still_does_nothing(llm_negotiator, model, negotiate):
    class Terse(llm_negotiator):
        system_prompt = property(lambda _: "Be terse.")

    negotiate(Terse("openai", "stand-in"))
    assert model.system_prompts == {llm_negotiator("openai", "stand-in").system_prompt}


def test_an_unreadable_reply_ends_the_negotiation(llm_negotiator, model, negotiate):
    model.reply = "Let me think."
    assert negotiate(llm_negotiator("openai", "stand-in")).state.broken
