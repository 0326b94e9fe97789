"""Scores as a table in the terminal."""

from hani_catalog import load
from hani_catalog.results.in_memory import score_table
from hani_catalog.results.printing import printed
from tests.scenario_kit import write

JOB = "Issue,Option,Candidate,Employer\nSalary,50k,0,40\n,60k,40,0\nNo deal,,0,0\n"
POOL = "Issue,Option,Agency,Bakery,Garage\nFee,Low,0,9,5\n,High,9,1,2\nNo deal,,1,1,1\n"


def test_a_table_of_scenarios_with_different_parties_has_one_column_of_players(tmp_path):
    job = load(write(tmp_path / "Job", {"points.csv": JOB}))
    pool = load(write(tmp_path / "Pool", {"points.csv": POOL}))
    scores = score_table(job, b"Employer,Candidate,Salary\nAnn,Bo,50k", "job.csv").scores
    scores += score_table(pool, b"Agency,Bakery,Garage,Fee\nCy,Di,Ed\x7f,Low", "pool.csv").scores
    heading, first, second, *_ = printed(scores, "table").splitlines()
    assert heading.split()[:5] == ["Scenario", "Players,", "by", "role", "Deal"]
    assert "Bo, Ann" in first and "Cy, Di, Ed\ufffd" in second
    assert "Ed\\u007f" in printed(scores, "json")
