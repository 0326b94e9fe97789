"""Each recipe negotiates against a stand-in model, whose first two requests precede the rounds."""

import json
import re

import pytest

pytestmark = pytest.mark.usefixtures("recipes")


def test_the_page_includes_every_recipe(our_site):
    pages = ["docs/reference/recipes.md", "docs/_notes/negmas.md"]
    text = "".join((our_site.root / page).read_text(encoding="utf-8") for page in pages)
    files = [path.name for path in (our_site.root / "docs/_recipes").glob("*.py")]
    assert sorted(re.findall(r"--8<--\ndocs/_recipes/(.+)\n--8<--", text)) == sorted(files)


def test_the_system_prompt_heads_every_request(model, negotiate):
    from system_prompt import STANDING_ORDERS, library_buyer

    negotiate(library_buyer("openai", "stand-in"))
    assert model.system_prompts == {STANDING_ORDERS}


def test_each_round_carries_the_outlook(model, negotiate):
    from richer_state import informed_negotiator

    negotiate(informed_negotiator("openai", "stand-in"))
    assert [prompt.splitlines()[-2] for prompt in model.prompts[2:]] == [
        f"Rounds left after this one: {left}. Accepting, compared with walking away: {gain}."
        for left, gain in [(2, "-0.10"), (1, "+0.10"), (0, "+0.30")]
    ]


def test_plain_lines_are_asked_for_and_understood(model, negotiate):
    from response_format import REPLY_FORMAT, PlainLinesNegotiator

    model.reply = "MOVE: counter\nprice: 200\nDays: 9\nSAY: Meet me here.\nWHY: They are slipping."
    buyer = PlainLinesNegotiator("openai", "stand-in")
    mechanism = negotiate(buyer)
    assert REPLY_FORMAT in model.prompts
    assert not any("response_format" in request for request in model.requests)
    assert not any("JSON" in prompt for prompt in [*model.prompts, *model.system_prompts])
    assert mechanism.negotiator_offers(buyer.id) == [(200, 9)] * 3
    assert mechanism.state.current_data == {"text": "Meet me here."}


@pytest.mark.parametrize(
    ("reply", "agreement"),
    [("MOVE: Accept", (500, 5)), ("MOVE: leave", None), ("Price: 250\nDays: 9", None), ("Hmm.", None)],
)
def test_other_plain_replies_end_the_negotiation_at_once(model, negotiate, reply, agreement):
    from response_format import PlainLinesNegotiator

    model.reply = reply
    assert negotiate(PlainLinesNegotiator("openai", "stand-in")).agreement == agreement
    assert len(model.prompts[2:]) == 1


@pytest.mark.parametrize(("proposed", "sent"), [((200, 5), (200, 5)), ((300, 9), (100, 1)), ((7, 1), (100, 1))])
@pytest.mark.filterwarnings("ignore:LLM returned invalid outcome")
def test_the_specialist_knows_its_trade_and_keeps_its_limit(model, negotiate, proposed, sent):
    from domain_specialist import CoffeeBuyer

    model.propose(*proposed)
    buyer = CoffeeBuyer("openai", "stand-in", most=200)
    mechanism = negotiate(buyer)
    (system_prompt,) = model.system_prompts
    assert "at most $200 a crate" in system_prompt
    assert "500 dollars a crate, 5 Days" in model.prompts[2]
    assert mechanism.negotiator_offers(buyer.id) == [sent] * 3


@pytest.mark.parametrize(("most", "agreement"), [(500, (500, 5)), (299, None)])
@pytest.mark.parametrize("outcome", [None, [500, 5], [100, 1]])
def test_the_specialist_accepts_only_within_its_limit(model, negotiate, most, agreement, outcome):
    from domain_specialist import CoffeeBuyer

    model.reply = json.dumps({"response_type": "accept", "outcome": outcome, "text": "Agreed!"})
    buyer = CoffeeBuyer("openai", "stand-in", most=most)
    mechanism = negotiate(buyer)
    assert mechanism.agreement == agreement
    if agreement is None:
        assert mechanism.negotiator_offers(buyer.id) == [(100, 1)] * 3
        assert "more than we can pay" in mechanism.state.current_data["text"]


def test_the_ledger_grows_with_each_round(model, negotiate):
    from memory import LedgerNegotiator

    negotiate(LedgerNegotiator("openai", "stand-in"))
    assert [prompt.splitlines()[0] for prompt in model.prompts[2:]] == [
        "Their latest offers were worth 0.20; their best, 0.20.",
        "Their latest offers were worth 0.20, 0.40; their best, 0.40.",
        "Their latest offers were worth 0.20, 0.40, 0.60; their best, 0.60.",
    ]
