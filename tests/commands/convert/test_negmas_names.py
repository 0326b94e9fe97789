from hani_catalog import load
from tests.scenario_kit import flat


def test_a_tournament_keeps_scenarios_of_one_name_apart(tmp_path):
    from negmas.sao import AspirationNegotiator
    from negmas.tournaments.neg import cartesian_tournament

    folders = [
        flat(tmp_path / "ours/2011/Flat"),
        flat(tmp_path / "ours/2012/Flat"),
        flat(tmp_path / "theirs/2011/Flat", ("tenant.yml", "0.35", "0.4")),
    ]
    scenarios = [load(folder).to_negmas() for folder in folders]
    results = cartesian_tournament(
        [AspirationNegotiator],
        scenarios,
        n_steps=5,
        njobs=-1,
        rotate_ufuns=False,
        save_scenario_figs=False,
        verbosity=0,
        path=tmp_path / "results",
    )
    names = [scenario.name for scenario in scenarios]
    assert len(set(names)) == 3
    assert names[0] == "2011-Flat-b96552950713"
    assert sorted(results.details["scenario"]) == sorted(names)
    assert {path.name for path in (tmp_path / "results/scenarios").iterdir()} == set(names)
