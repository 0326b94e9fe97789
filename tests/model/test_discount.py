import pytest

from hani_catalog.model import Constant, Discount, Moment, Party
from hani_catalog.model.discount import LARGEST, combined_effect, in_words

HALVING = Discount("exponential", 0.5)
FEE = Discount("linear", 0.1, clock="relative_time", discounts_reserved=False)


def test_discounts_apply_in_order_and_each_on_its_own_clock():
    moment = Moment(step=2, relative_time=0.5)
    assert combined_effect([HALVING, FEE], moment).on(1.0) == pytest.approx(0.25 - 0.05)
    assert combined_effect([FEE, HALVING], moment).on(1.0) == pytest.approx(0.95 * 0.25)


def test_a_discount_may_leave_the_reserved_value_alone():
    party = Party("a", "a", Constant(1.0), discounts=(HALVING, FEE))
    assert party.discounts_on_reserved == (HALVING,)
    assert in_words(party.discounts) == (
        "× 0.5 each step; then − 0.1 over the whole negotiation (the reserved value stays as it is)"
    )


def test_a_runaway_discount_stays_finite():
    assert combined_effect([Discount("exponential", 10.0)] * 4, Moment(step=1000)).times == LARGEST


@pytest.mark.parametrize(
    ("discount", "doubtful"),
    [
        (Discount("exponential", 0.42, clock_is_assumed=True), True),
        (Discount("exponential", 0.99, clock_is_assumed=True), True),
        (Discount("exponential", 0.999, clock_is_assumed=True), False),
        (Discount("exponential", 1e9, clock_is_assumed=True), False),
        (Discount("exponential", 0.42), False),
        (Discount("linear", 0.42, clock_is_assumed=True), False),
    ],
)
def test_only_a_steep_rate_on_an_unnamed_clock_is_doubted(discount, doubtful):
    assert discount.seems_meant_for_whole_negotiation is doubtful
