"""The opponent's demands, and what the Play page says of them."""

from dataclasses import replace

import numpy as np
import pytest

from hani_catalog.model import Discount
from hani_catalog.site.play.opponent import ROUNDS, TEMPERS, demands
from tests.game_kit import analysed

TOUGH, EVEN, SOFT = TEMPERS


def falls(temper, seed):
    """The share of its whole fall that a patient party's demand makes on entering each round after the first."""
    analysis = analysed("plain", seed)
    party = replace(analysis.scenario.parties[0], discounts=())
    found = demands(party, analysis.scale, 0, temper)
    worst, best = analysis.ranges[0]
    assert len(found) == ROUNDS
    assert [found[0], found[-1]] == pytest.approx([best, max(party.reserved, worst)])
    return -np.diff(found) / (found[0] - found[-1])


@pytest.mark.parametrize("seed", range(5))
def test_each_temper_concedes_as_its_words_say(seed):
    assert "last three rounds" in TOUGH.description
    assert falls(TOUGH, seed)[-3:].sum() > 0.5
    assert "same amount" in EVEN.description
    assert falls(EVEN, seed) == pytest.approx(1 / (ROUNDS - 1))
    assert "first four rounds" in SOFT.description
    assert falls(SOFT, seed)[:3].sum() > 0.5


def test_it_makes_up_for_delay_until_no_deal_can():
    analysis = analysed("unreserved", 0)
    scale = replace(analysis.scale, worst=np.zeros(2), best=np.ones(2), reserved=np.full(2, 0.5))
    melting = (Discount("exponential", 0.8, discounts_reserved=False),)
    party = replace(analysis.scenario.parties[0], reserved=0.5, discounts=melting)
    assert demands(party, scale, 0, SOFT) == pytest.approx([1, 5 / 6, 0.5 / 0.8**2, 0.5 / 0.8**3])
