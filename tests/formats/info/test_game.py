import pytest

import hani_catalog
from tests.scenario_kit import findings, flat, run


def test_a_vote_and_a_unit_are_read_and_survive_conversion(tmp_path):
    source = flat(tmp_path / "Flat", info="unit: Points\nquorum: 1\nveto: [TENANT]\n")
    run("convert", source, tmp_path / "out", "--to", "negmas")
    for folder in (source, tmp_path / "out"):
        info = hani_catalog.load(folder).info
        assert (info.unit, info.quorum, info.veto) == ("points", 1, ("tenant",))


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("quorum: 3", "info-value"),
        ("quorum: 0", "info-value"),
        ("quorum: most", "info-value"),
        ("quorum: 1\nveto: [tenant, agent]", "info-key"),
        ("quorum: 1\nveto: {tenant: true}", "info-value"),
        ("veto: tenant", "info-key"),
        ("unit: euros", "info-value"),
    ],
)
def test_a_rule_with_a_fault_is_left_out_whole(tmp_path, lines, rule):
    folder = flat(tmp_path, info=lines)
    info = hani_catalog.load(folder).info
    assert [found[0] for found in findings(folder)] == [rule]
    assert (info.unit, info.quorum, info.veto) == ("", None, ())
