"""Past each limit, the one problem names it."""

import pytest

import hani_catalog
from hani_catalog.diagnostics import limits
from tests.scenario_kit import FLAT, run, write

LINE = "{type: AffineFun, slope: -0.25, bias: 2.5}"
MILLION = {"Flat.yml": FLAT["Flat.yml"].replace("[6, 10]", "[1, 1000000]")}


def doubling(levels):
    return "_0: &a0 [x]\n" + "".join(f"_{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(levels))


def tenant(old, new):
    return {"tenant.yml": FLAT["tenant.yml"].replace(old, new)}


def parties(count):
    return {f"p{i}.yml": FLAT["tenant.yml"].replace("tenant", f"p{i}") for i in range(count)}


CASES = [
    (limits.FILE_BYTES, {"_info.yaml": "#" * 5_000_001}),
    (limits.FOLDER_BYTES, {f"z{i}.yml": "a: 1 #" + "x" * 4_900_000 for i in range(9)}),
    (limits.NESTING, {"_info.yaml": "split: " + "[" * 40 + "]" * 40}),
    (limits.NESTING, {"_info.yaml": "split: " + "[" * 100_000}),
    (limits.NESTING, {"_info.yaml": "a0: &a0 x\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}]\n" for i in range(40))}),
    (limits.NODES, {"_info.yaml": doubling(25)}),
    (limits.FOLDER_NODES, {f"_{i}.yml": doubling(15) for i in range(20)}),
    (limits.DIRECTIVES, {"_info.yaml": "".join(f"%TAG !a{i}! x\n" for i in range(101)) + "---\n"}),
    (limits.NAME, tenant("name: tenant", "name: " + "x" * 1_001)),
    (limits.TEXT, {"_info.yaml": "long_description: " + "x" * 50_001}),
    (limits.HINTS, {"_info.yaml": "hints: {tenant: [" + "x, " * 1_001 + "]}"}),
    (limits.ISSUES, {"Flat.yml": "type: CartesianOutcomeSpace\nissues: [" + "{}, " * 501 + "]"}),
    (limits.VALUES, {"Flat.yml": FLAT["Flat.yml"].replace("[6, 10]", "[1, 1000000000000]")}),
    (limits.PARTIES, parties(249)),
    (limits.CELLS, MILLION | parties(4)),
    (limits.TERMS, tenant(LINE, f"{{type: PolynomialFun, coefficients: {[0] * 2_001}}}")),
    (limits.CURVE_WORK, MILLION | tenant(LINE, "{type: PolynomialFun, coefficients: [1, 1, 1, 1, 1]}")),
    (limits.EXPONENT, {"tenant.yml": f"type: GPAUtilityFunction\nfactors: [[[1], {LINE}]]\nterms: [[1, [999999999]]]"}),
    (limits.MAGNITUDE, tenant("0.35", "1.0e+300")),
    (limits.PROBLEMS, {"_info.yaml": "".join(f"k{i}: x\n" for i in range(2_500))}),
]


@pytest.mark.parametrize(("limit", "files"), CASES, ids=[limit.what for limit, _ in CASES])
def test_the_error_names_the_limit(tmp_path, limit, files):
    with pytest.raises(hani_catalog.ScenarioError) as raised:
        hani_catalog.load(write(tmp_path, FLAT | files))
    [problem] = raised.value.problems
    assert f"The limit on {limit.what} is {limit.most:,}" in problem.message


def test_the_most_profiles_and_the_longest_range_are_read(tmp_path):
    assert len(hani_catalog.load(write(tmp_path / "a", FLAT | parties(248))).parties) == limits.PARTIES.most
    assert hani_catalog.load(write(tmp_path / "b", FLAT | MILLION)).n_outcomes == 6_000_000


def test_a_long_table_of_quoted_numbers_is_one_problem(tmp_path):
    table = ", ".join(f"{month}: '0.5'" for month in range(1, 3_001))
    files = {
        "Flat.yml": FLAT["Flat.yml"].replace("[6, 10]", "[1, 3000]"),
        "landlord.yml": FLAT["landlord.yml"].replace("slope: 0.25, bias: -1.5", "slope: 0"),
    }
    [problem] = hani_catalog.check(write(tmp_path, FLAT | files | tenant(LINE, f"{{{table}}}")))
    assert (problem.rule, len(problem.repairs)) == ("number-as-text", 3_000)


def test_the_most_profiles_are_analysed(tmp_path):
    result = run("stats", write(tmp_path, FLAT | parties(limits.PARTIES.most - 2)))
    assert result.exit_code == 0
    assert f" {limits.PARTIES.most} " in result.stdout
