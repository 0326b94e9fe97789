"""A copy must not settle, on its author's behalf, which clock a discount follows."""

import pytest

import hani_catalog
from tests.scenario_kit import findings, flat, run, wrapped


def discounted(folder, more=""):
    return flat(
        folder,
        files={
            "tenant.yml": wrapped(f"name: tenant\ntype: ExpDiscountedUFun\nreserved_value: 0.35\ndiscount: 0.5{more}")
        },
    )


@pytest.mark.parametrize(("more", "rules"), [("", ["discount-without-factor"]), ("\nfactor: step", [])])
def test_a_copy_is_warned_of_as_its_source_is(tmp_path, more, rules):
    source = discounted(tmp_path / "Flat", more)
    assert run("convert", source, tmp_path / "Copy").exit_code == 0
    assert [rule for rule, _, _ in findings(tmp_path / "Copy")] == rules
    assert hani_catalog.content_hash(hani_catalog.load(tmp_path / "Copy")) == hani_catalog.content_hash(
        hani_catalog.load(source)
    )


def test_negmas_discounts_such_a_copy_at_every_step(tmp_path):
    _, tenant = hani_catalog.load(discounted(tmp_path / "Flat")).to_negmas().ufuns
    assert (tenant.discount, tenant.factor) == (0.5, "step")
