"""Language models, played against a stand-in on loopback."""

import json
import threading

import pytest

from benchmarks.stand_in import first_options, haggle, stand_in
from hani_catalog import load, run
from hani_catalog.agents.audit import check_run
from hani_catalog.agents.contestants import AgentError, find_agents
from hani_catalog.agents.matches import Move, Turn
from hani_catalog.agents.prompts import InvalidReply, Prompter
from hani_catalog.analysis import analyse
from hani_catalog.render.briefing import briefing
from hani_catalog.results.saved_run import Row, Terms, read_rows
from tests.render.sheets.kit import sheet_markdown
from tests.scenario_kit import ROOT, flat
from tests.scenario_kit import run as command

KEY = "sk-not-a-real-key-0123"
BRIEFS = (
    "role_descriptions:\n  landlord: The roof leaks.\n  tenant: You own a drum kit.\nevaluation: Tests anchoring.\n"
)
AT_ONCE = {"Retry-After-Ms": "1"}


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)


@pytest.fixture
def folder(tmp_path):
    return flat(tmp_path / "Flat", info=BRIEFS)


def rows_in(out):
    return [row for _, row in read_rows(out, Row)]


def error(status, message="", **headers):
    return status, AT_ONCE | headers, json.dumps({"error": {"message": message}})


def test_two_models_exchange_offers_and_messages_which_are_saved_without_the_key(folder, tmp_path):
    def echoes_the_key(request):
        return haggle(request).replace("Very well.", f"Very well, {KEY}.")

    with stand_in(echoes_the_key) as model:
        done = command("run", folder, "--agents", f"llm:tiny@{model.address}", "--out", tmp_path / "out")
        address = model.address

    assert done.exit_code == 0
    assert "up to 40 times, or 20 if every reply is valid" in done.stderr
    (row,) = rows_in(tmp_path / "out")
    assert (row.status, row.deal, row.step, len(row.offers)) == ("agreed", (900, 6, "Allowed"), 9, 19)
    assert row.messages[-1] == (9, 1, "Very well, $OPENAI_API_KEY.")
    assert [(each.calls, each.input_tokens, each.output_tokens) for each in row.models] == [(10, 1000, 70)] * 2
    assert len({each.prompt_hash for each in row.models}) == 2
    assert (
        'landlord offers {"Rent": "900", "Months": "6", "Pets": "Allowed"} and says "Take it."'
        in (model.requests[1]["messages"][-1]["content"])
    )
    saved = "".join(path.read_text() for path in (tmp_path / "out").iterdir())
    assert KEY not in saved
    assert address not in saved
    assert check_run(tmp_path / "out", [load(folder)]).scores[0].agreed

    analysis = analyse(load(folder))
    for seat, (own, others) in enumerate([("roof leaks", "drum kit"), ("drum kit", "roof leaks")]):
        for request in model.requests[seat::2]:
            assert sheet_markdown(analysis, seat).strip() in request["messages"][0]["content"]
            assert own in json.dumps(request)
            assert others not in json.dumps(request)
            assert "anchoring" not in json.dumps(request)


def test_a_prompt_does_not_depend_on_the_other_sides_numbers(tmp_path):
    def instructions(folder):
        scenario = load(folder)
        return Prompter(scenario, briefing(scenario), ("landlord", "tenant"), 0, Terms(10)).instructions

    edits = [("tenant.yml", "0.35", "0.61"), ("tenant.yml", "1000: 0.5", "1000: 0.13")]
    assert instructions(flat(tmp_path / "a/Flat")) == instructions(flat(tmp_path / "b/Flat", *edits))


def test_in_a_pool_a_model_is_not_told_which_profile_it_meets():
    pool = load(ROOT / "scenarios/Business/SoftwareLicence")
    offer = Move(0, 0, "offer", tuple(issue.values[0] for issue in pool.issues))
    told = set()
    for customer in ("Hospital", "Start-up"):
        prompter = Prompter(pool, briefing(pool), (customer, "Vendor"), 1, Terms(10))
        told.add(prompter.instructions + prompter.news(Turn(0, 1, 0.0, offer.outcome, (offer,))))
    assert len(told) == 1


def test_calls_run_side_by_side_up_to_the_limit_and_agents_play_as_they_would_alone(folder):
    together = threading.Barrier(4, timeout=60)
    waiting, most = [], []

    def waits_for_the_others(request):
        waiting.append(request)
        most.append(len(waiting))
        if len(request["messages"]) == 2:
            together.wait()
        waiting.pop()
        return haggle(request)

    def played(answer, jobs):
        with stand_in(answer) as model:
            scores = run(folder, f"llm:tiny@{model.address}", against="MiCRO", repeats=4, steps=6, jobs=jobs)
        return [score.result for score in scores]

    assert played(waits_for_the_others, 4) == played(haggle, 1)
    assert max(most) == 4


def test_an_invalid_reply_is_put_back_once_and_is_then_a_failure(folder, tmp_path):
    def answer(request):
        is_corrected = "invalid" in request["messages"][-1]["content"]
        if request["model"] == "learns" and is_corrected:
            return json.dumps({"action": "walk away"})
        return json.dumps({"action": "offer", "offer": first_options(request) | {"Rent": 950}})

    with stand_in(answer) as model, pytest.warns(UserWarning, match="stubborn gave an invalid reply twice"):
        agents = [f"llm:{name}@{model.address}" for name in ("learns", "stubborn")]
        scores = run(folder, agents, against="Boulware", out=tmp_path / "out")

    assert [(score.labels["status"], score.labels.get("at_fault")) for score in scores] == [
        *[("no deal", None), ("failed", "stubborn")] * 2
    ]
    assert len(model.requests) == 8
    assert '950 is not an option for "Rent". Use one of "900"' in model.requests[-1]["messages"][-1]["content"]
    assert sorted(len(row.models[0].invalid_replies) for row in rows_in(tmp_path / "out")) == [1, 1, 2, 2]


def test_an_address_may_have_a_query_and_a_reply_may_come_in_parts(folder):
    def answer(request):
        parts = [{"type": "thinking", "thinking": [{"text": "{}"}]}, {"type": "text", "text": haggle(request)}]
        return 200, {}, json.dumps({"choices": [{"message": {"content": parts}}]})

    with stand_in(answer) as model:
        (score,) = run(folder, f"llm:tiny@{model.address}?api-version=1", steps=1)
    assert score.agreed
    assert model.callers == {("/v1/chat/completions?api-version=1", f"Bearer {KEY}")}


def test_an_outage_is_retried_and_then_left_for_the_next_resume(folder, tmp_path):
    def answer(request):
        if len(model.requests) == 1:
            return error(429)
        return haggle(request) if len(model.requests) <= 6 else error(503, "Overloaded")

    with stand_in(answer) as model:
        arguments = ["run", folder, "--agents", f"llm:tiny@{model.address}", "--steps", 2, "--repeats", 9]
        arguments += ["--jobs", 1, "--out", tmp_path / "out"]
        first = command(*arguments)
        assert first.exit_code == 1
        assert "Left 8 negotiations unplayed. The server of tiny answered 503: Overloaded." in first.stderr
        assert [row.status for row in rows_in(tmp_path / "out")] == ["agreed"]
        assert len(model.requests) == 6 + 5 * 5  # It gives up on the server after five calls.

        model.answer = haggle
        model.requests.clear()
        assert command(*arguments).exit_code == 0
        assert len(model.requests) == 8 * 4

        flat(folder, info=BRIEFS.replace("leaks", "is new"))
        assert "The prompt for Flat has changed" in command(*arguments).stderr


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (error(401, f"Incorrect key {KEY}\nSee the manual"), "Check OPENAI_API_KEY"),
        ((200, {}, '{"error": {"code": 402, "message": "Top up"}}'), "out of credit"),
        (error(404, "No such model"), "Check the model's name"),
        (error(307, Location="/elsewhere"), "answered 307"),
        ((200, {"Content-Type": "text/html"}, "<html>"), "does not answer as OpenAI's does"),
    ],
)
def test_a_wrong_key_model_or_address_stops_the_run_in_one_line(folder, tmp_path, answer, words):
    with stand_in(lambda request: answer) as model:
        agents = f"Linear,llm:tiny@{model.address}"
        done = command("run", folder, "--agents", agents, "--jobs", 1, "--out", tmp_path / "out")
    assert (done.exit_code, done.stdout, len(model.requests)) == (1, "", 1)
    assert words in done.stderr.splitlines()[-1]
    assert KEY not in done.stderr
    assert rows_in(tmp_path / "out") == []


@pytest.mark.parametrize(
    ("key", "words"),
    [("pw.1", "answered 401: Wrong: $OPENAI_API_KEY"), ("sk-a\nb", "line break"), ("“sk”", "character")],
)
def test_a_short_or_mangled_key_is_not_shown_either(folder, monkeypatch, key, words):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    with stand_in(lambda request: error(401, f"Wrong: {key}")) as model, pytest.raises(RuntimeError) as stop:
        run(folder, f"llm:tiny@{model.address}")
    assert words in str(stop.value)
    assert key not in str(stop.value)


def test_a_cap_on_calls_holds_and_is_spent_on_whole_negotiations(folder):
    with stand_in() as model, pytest.warns(UserWarning, match="Left 5 negotiations unplayed. The cap of 13"):
        scores = run(folder, f"llm:tiny@{model.address}", steps=2, repeats=8, max_calls=13)
    assert (len(scores), len(model.requests)) == (3, 13)


def test_an_agent_that_kills_a_shared_process_costs_no_other_negotiation(folder):
    with stand_in() as model, pytest.warns(UserWarning, match="Dies ended its process"):
        scores = run(folder, f"llm:tiny@{model.address}", against=["Linear", "tests.agents.unruly.Dies"], steps=3)
    assert [score.labels.get("at_fault") for score in scores] == [None, "Dies", None, "Dies"]


def test_a_model_needs_an_address_that_the_user_gave(monkeypatch):
    with pytest.raises(AgentError, match="OPENAI_BASE_URL"):
        find_agents(["llm:tiny"])
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    for bare in ("localhost:11434/v1", "127.0.0.1:8000", "models.example/api", "gpu/v1", "http:/gpu"):
        with pytest.raises(AgentError, match="Begin a model's address"):
            find_agents([f"llm:tiny@{bare}"])
    agents = find_agents(["llm:lab/tiny:1b@2024", "Other=llm:tiny@http://127.0.0.1:2/v1?a=b"])
    assert [(agent.name, agent.address) for agent in agents] == [
        ("lab/tiny:1b@2024", "http://127.0.0.1:1/v1"),
        ("Other", "http://127.0.0.1:2/v1?a=b"),
    ]


@pytest.fixture(scope="module")
def prompter(tmp_path_factory):
    info = "language: es\nissue_format:\n  Rent: '{:,} €'\n"
    scenario = load(flat(tmp_path_factory.mktemp("Piso"), info=info))
    return Prompter(scenario, briefing(scenario), ("landlord", "tenant"), 1, Terms(10))


TURN = Turn(0, 1, 0.0, (900, 6, "Allowed"), ())
OFFER = '{"action": "offer", "offer": {"Rent": "1.100 €", "Months": "7", "Pets": "Banned"}}'


@pytest.mark.parametrize(
    "reply",
    [
        OFFER,
        f"Claro {{amigo}}:\n```json\n{OFFER}\n```",
        f'<think>Or {{"action": "accept"}}?</think>{OFFER}',
        f"{OFFER}\n{OFFER}",
        OFFER.replace('"Banned"', '"Banned", "message": "Take it."'),
        '{"Action": "Offer", "offer": {"pets": "banned", "rent": 1100, "months": 7}, "message": null}',
    ],
)
def test_a_reply_is_read_as_models_write_it(prompter, reply):
    assert prompter.move(reply, TURN).outcome == (1100, 7, "Banned")


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ("", "no valid JSON"),
        (OFFER[:-1], "ends before its object is closed"),
        (OFFER[:-5], "ends before its object is closed"),
        (OFFER.replace('"Banned"', "OPTION"), "breaks at 'OPTION"),
        pytest.param('{"a":' * 5000, "no valid JSON", id="deep"),
        (OFFER + '{"action": "accept"}', "2 moves"),
        (OFFER.replace('"offer",', '"accept",'), "terms that were not offered"),
        (OFFER.replace('"offer",', '"haggle",'), '"action" must be'),
        (OFFER.replace(', "Pets": "Banned"', ""), 'no option for "Pets"'),
        (OFFER.replace("Pets", "Garden"), "no issue 'Garden'"),
        (OFFER.replace('"Banned"', '["Banned"]'), "not an option"),
        ('{"action": "offer", "offer": "2400"}', "must be an object"),
    ],
)
def test_a_reply_that_leaves_doubt_is_invalid(prompter, reply, words):
    with pytest.raises(InvalidReply, match=words):
        prompter.move(reply, TURN)
