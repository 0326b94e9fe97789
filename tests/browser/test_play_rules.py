"""Many random games, played by the page's own scripts and checked against the model and the scorer."""

import itertools
import json
import random

import numpy as np
import pytest

import hani_catalog
from benchmarks.browsing import serving
from hani_catalog.analysis.outcomes import scorer
from hani_catalog.model.discount import combined_effect
from hani_catalog.render.language import language_for
from hani_catalog.render.layout import PACKAGE
from hani_catalog.render.preferences import roles
from hani_catalog.site.play.opponent import MOMENTS, ROUNDS, TEMPERS
from hani_catalog.site.play.tables import game_data
from tests.game_kit import KINDS, analysed

ROUNDING = 1e-9
PLAY = """async ([model, plans]) => {
  const { Deals } = await import("./deals.js");
  const { Game } = await import("./play-game.js");
  const { delimited, resultRows } = await import("./play-results.js");
  const { advantage, betterDeal, verdict } = await import("./play-debrief.js");
  const deals = new Deals(JSON.parse(model));
  return plans.map(({ side, temper, moves }, number) => {
    const game = new Game(deals, side, temper);
    for (const move of moves) game.play(move);
    const { theirOffers, yourOffers, ending, utilities, discountedUtilities } = game;
    const better = betterDeal(game);
    const [headings, row] = resultRows(game, `Player ${number}`).map((cells) => delimited([cells], "\\t"));
    return {
      theirOffers, yourOffers, ending, utilities, discountedUtilities, headings, row,
      advantages: deals.parties.map((party, p) => advantage(party, utilities[p])),
      better: better ? deals.utilities(better) : null,
      verdict: verdict(game, better),
    };
  });
}"""


@pytest.fixture(scope="module")
def scripts(browser):
    with serving(PACKAGE / "assets") as address:
        page = browser.new_page()
        page.goto(address)
        yield page
        page.close()


def plans_for(data, draw):
    def any_deal():
        if data["frontier"] and draw.random() < 0.3:
            return draw.choice(data["frontier"])
        if data["subset"]:
            return draw.choice(data["subset"])
        return [draw.randrange(len(issue["labels"])) for issue in data["issues"]]

    plans = []
    for side in (0, 1):
        for temper in TEMPERS:
            offers = [any_deal() for _ in range(ROUNDS)]
            early = offers[: draw.randrange(ROUNDS)]
            stubborn = [data["parties"][side]["favourite"]] * ROUNDS
            for moves in (offers, stubborn, [*early, "accept"], [*early, "leave"]):
                plans.append({"side": side, "temper": temper.name, "moves": moves})
    return plans


def true_utilities(scenario, data, deals):
    """By way of the values' text, since the page may have left some values out."""
    positions = []
    for deal in deals:
        terms = zip(scenario.issues, data["issues"], deal, strict=True)
        positions.append([issue.index(shown.get("values", shown["labels"])[value]) for issue, shown, value in terms])
    if scenario.subset:
        assert {tuple(each) for each in positions} <= set(scenario.subset)
    return scorer(scenario)(np.array(positions)) if deals else np.empty((0, 2))


def check_opponent(scenario, data, plan, game):
    side = 1 - plan["side"]
    party = scenario.parties[side]
    demands = data["parties"][side]["demands"][plan["temper"]]
    agreeable = list(enumerate(true_utilities(scenario, data, game["theirOffers"])[:, side]))
    refused = list(enumerate(true_utilities(scenario, data, game["yourOffers"])[:, side]))
    if game["ending"] == "they accepted":
        agreeable.append(refused.pop())

    for gone, utility in refused:
        assert utility < demands[gone]
    for gone, utility in agreeable:
        assert utility >= demands[gone] - ROUNDING
        if party.reserved is not None:
            assert utility >= party.reserved - ROUNDING
            assert party.discounted(utility, MOMENTS[gone]) >= walking_away(party, gone) - ROUNDING
    if game["ending"] == "they left":
        gone = len(game["theirOffers"])
        assert party.discounted(data["parties"][side]["best"], MOMENTS[gone]) < walking_away(party, gone)


def walking_away(party, gone):
    return combined_effect(party.discounts_on_reserved, MOMENTS[gone]).on(party.reserved)


def check_debrief(data, game, score):
    assert game["utilities"] == pytest.approx(score.utilities)
    assert game["discountedUtilities"] == pytest.approx(score.discounted_utilities)
    assert game["advantages"] == pytest.approx(score.advantages)
    if not data["isShortened"]:
        assert game["better"] == (score.better and pytest.approx(list(score.better.utilities)))
    if game["better"]:
        assert not score.pareto_optimal
    if "is on the frontier" in game["verdict"]:
        assert (score.pareto_optimal, score.pareto_distance) == (True, 0)


@pytest.mark.parametrize("kind", KINDS)
def test_the_opponent_keeps_its_word_and_the_debrief_agrees_with_the_scorer(scripts, tmp_path, kind):
    for seed in range(2 if kind in ("long", "huge") else 6):
        analysis = analysed(kind, seed)
        scenario = analysis.scenario
        data = game_data(analysis, roles(scenario))
        plans = plans_for(data, random.Random(seed))
        games = scripts.evaluate(PLAY, [json.dumps(data), plans])

        table = tmp_path / "class.csv"
        table.write_text(games[0]["headings"] + "".join(game["row"] for game in games))
        scores = hani_catalog.score(scenario, table)
        for plan, game, score in zip(plans, games, scores, strict=True):
            check_opponent(scenario, data, plan, game)
            check_debrief(data, game, score)


def test_the_opponent_never_reads_the_player_s_points(scripts):
    analysis = analysed("huge", 0)
    data = game_data(analysis, roles(analysis.scenario))
    plans = [plan for plan in plans_for(data, random.Random(0)) if plan["side"] == 0]
    before = scripts.evaluate(PLAY, [json.dumps(data), plans])
    data["parties"][0]["scores"].reverse()
    data["frontier"] = []
    after = scripts.evaluate(PLAY, [json.dumps(data), plans])
    assert [game["theirOffers"] for game in after] == [game["theirOffers"] for game in before]
    assert [game["utilities"] for game in after] != [game["utilities"] for game in before]


def games_of_holding_still(scripts, analysis):
    """The plan and the opponent's offers, for each game in which the player only ever offers their best deal."""
    data = game_data(analysis, roles(analysis.scenario))
    plans = []
    for side, temper in itertools.product((0, 1), TEMPERS):
        plans.append({"side": side, "temper": temper.name, "moves": [data["parties"][side]["favourite"]] * ROUNDS})
    for plan, game in zip(plans, scripts.evaluate(PLAY, [json.dumps(data), plans]), strict=True):
        yield data, plan, game["theirOffers"]


@pytest.mark.parametrize("kind", ["plain", "points", "listed", "continuous"])
def test_the_opponent_takes_no_concession_back_unless_delay_raises_its_demand(scripts, kind):
    for seed in range(6):
        for data, plan, offers in games_of_holding_still(scripts, analysed(kind, seed)):
            demands = data["parties"][1 - plan["side"]]["demands"][plan["temper"]]
            distances = np.abs(np.array(offers) - plan["moves"][0]) if offers else []
            for gone in range(1, len(offers)):
                assert demands[gone] > demands[gone - 1] or (distances[gone] <= distances[gone - 1]).all()


@pytest.mark.parametrize("tag", ["de", "es", "es-MX", "fr", "ja", "zh", "en-GB"])
def test_scripts_write_numbers_and_plurals_as_python_does(scripts, tag):
    language = language_for(tag)
    numbers = ["1,000", "-1,234,567.25", "0.075", "2024", "12.5%", "1.2e+09"]
    counts = [0, 1, 1.5, 2, 21]
    written = scripts.evaluate(
        """async ([language, numbers, counts]) => {
          const { localNumber, ngettext, setLanguage } = await import("./language.js");
          setLanguage(language);
          const texts = [...numbers.map(localNumber), ...counts.map((n) => ngettext("{n} point", "{n} points", n))];
          setLanguage({ tag: "en", messages: {} });
          return texts;
        }""",
        [language.for_scripts("play"), numbers, counts],
    )
    points = [language.ngettext("{n} point", "{n} points", n) for n in counts]
    assert written == [*map(language.number, numbers), *points]
