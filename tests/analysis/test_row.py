"""The row of figures, wherever it is printed."""

import csv
import json
from dataclasses import replace

from hani_catalog import analyse, load
from hani_catalog.analysis.identity import identify
from hani_catalog.analysis.row import figure_row
from hani_catalog.cli import stats
from hani_catalog.commands.diff.summary import figure_rows
from hani_catalog.site.index.card import Card
from hani_catalog.site.index.tables import catalog_files
from tests.scenario_kit import flat, run


def ids(*paths):
    return [row["id"] for row in json.loads(run("stats", *paths, "--format", "json").stdout)]


def test_folders_of_the_same_name_get_ids_of_their_own(tmp_path):
    folders = [flat(tmp_path / id) for id in ("a/Flat", "b/Flat", "b/Loft", "old/b/Flat")]
    assert ids(*folders[:3]) == ["a/Flat", "b/Flat", "Loft"]
    assert ids(tmp_path / "a", tmp_path / "b") == ["a/Flat", "b/Flat", "Loft"]
    assert ids(folders[1], folders[3]) == [f"{tmp_path.name}/b/Flat", "old/b/Flat"]


def test_a_folder_that_is_given_twice_gets_one_row(tmp_path):
    assert ids(tmp_path, flat(tmp_path / "a" / "Flat")) == ["a/Flat"]


def test_the_last_columns_of_the_csv_are_those_after_the_solutions(tmp_path):
    scenario = load(flat(tmp_path / "Flat"))
    [cells] = csv.DictReader(run("stats", tmp_path, "--format", "csv").stdout.splitlines())
    last = ["estimated", "discounted", "content_hash", "n_acceptable", "frontier_is_thinned", "n_passing"]
    assert list(cells)[17:] == last
    assert int(cells["n_acceptable"]) == analyse(scenario).n_acceptable
    assert (cells["discounted"], cells["content_hash"]) == ("False", identify(scenario).content)


def test_the_size_of_a_thinned_frontier_reads_at_least(tmp_path):
    exact = figure_row(analyse(load(flat(tmp_path))))
    row = replace(exact, pareto_size=77, estimated=["pareto_size"], frontier_is_thinned=True)
    card = Card(row, title="Flat", tags=[], description="", issue_names=[], derived_from="", space_hash="")
    assert "at least 77" in stats.figures_table([row])
    assert "at least 77" in [each.after for each in figure_rows(None, row)]
    assert b"at least $77$" in catalog_files([card])["catalog.tex"]
