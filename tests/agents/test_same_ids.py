"""Two scenarios with one id must not be taken for one."""

import hani_catalog
from tests.scenario_kit import flat


def test_scenarios_from_folders_of_the_same_name_are_summarised_apart(tmp_path):
    folders = [flat(tmp_path / "a/Flat"), flat(tmp_path / "b/Flat", ("tenant.yml", "0.35", "0.2"))]
    scenarios = [hani_catalog.load(folder) for folder in folders]
    scores = hani_catalog.run(scenarios, agents=["MiCRO"], steps=5, jobs=1)
    ids = [summary.labels["scenario"] for summary in hani_catalog.summarise(scores, by="scenario")]
    assert ids == [f"Flat-{hani_catalog.content_hash(scenario)}" for scenario in scenarios]
