"""A small scenario for each kind of preference that a hash encodes in its own way. Add to these; change none."""

LINE = "{type: AffineFun, slope: 0.3, bias: 0.1}"
TABLE = "{type: TableFun, mapping: {3: 0.4, 1: 0.2, 2: 1}}"
WORDS = """{type: TableFun, mapping: {"It's": 0.5, 'Café "Z"': 1, true: 0}}"""
BELL = "{type: GaussianFun, center: 2.4, sigma: 1.5, scale: 2, bias: 0.1}"
SPACE = """\
name: space
type: CartesianOutcomeSpace
issues:
- {name: b, type: ContiguousIssue, values: [1, 3]}
- {name: a, type: ContiguousIssue, values: [1, 6]}
- {name: c, type: CategoricalIssue, values: ["It's", 'Café "Z"', true]}
"""
ADDITIVE = f"type: LinearAdditiveUtilityFunction, values: [{TABLE}, {LINE}, {WORDS}], weights: [0.3, 0.5, 0.2]"
ONE_BOX = "type: HyperRectangleUtilityFunction, utilities: [1], outcome_ranges: [{0: [1, 3]}]"
DISCOUNTED = f"type: ExpDiscountedUFun, discount: 0.9, factor: relative_time, ufun: {{{ADDITIVE}}}"


def negmas(utility, reserved="0.125", space=SPACE):
    return {
        "space.yml": space,
        "one.yml": f"{{name: one, reserved_value: {reserved}, {utility}}}",
        "two.yml": f"{{name: two, {ADDITIVE}, bias: -0.25}}",
    }


def product_with(function):
    factors = f"[[[0], {TABLE}], [[1], {function}], [[2], {WORDS}]]"
    return negmas(f"type: GPAUtilityFunction, factors: {factors}, terms: [[0.5, [2, 1, 0]], [1, [0, 0, 1]]], bias: 1")


def joint(function):
    return negmas(f"type: GLAUtilityFunction, factors: [[[0, 1], {function}, 0.5]]")


def beside_a_box(utility):
    return negmas(f"type: WeightedUtilityFunction, weights: [2, -1], ufuns: [{{{utility}}}, {{{ONE_BOX}}}]")


GRID = """\
<objective index="0" name="root" type="objective">
<issue index="1" name="y" type="integer" lowerbound="0" upperbound="4">{0}</issue>
<issue index="2" name="x" type="integer" lowerbound="0" upperbound="4">{0}</issue>
"""
INSIDE = '<hyperRectangle utility="40"><INCLUDES index="1" min="1" max="2"/></hyperRectangle>'
OUTSIDE = '<hyperRectangle utility="30" weight="2"><EXCLUDES index="2" min="1" max="4"/></hyperRectangle>'


def genius(profile):
    domain = (
        f"<negotiation_template><utility_space>{GRID.format('')}</objective></utility_space></negotiation_template>"
    )
    return {"domain.xml": domain, "one.xml": profile, "two.xml": genius_sum(0.25)}


def genius_sum(weight, terms=""):
    issues = GRID.format('<evaluator ftype="linear" slope="0.25" offset="0"/>')
    weights = f'<weight index="1" value="{weight}"/><weight index="2" value="0.75"/>'
    return f"<utility_space>{issues}{weights}</objective>{terms}</utility_space>"


def genius_boxes(aggregation, body):
    utility = f'<utility maxutility="90"><ufun aggregation="{aggregation}">{body}</ufun></utility>'
    return f'<utility_space type="nonlinear">{GRID.format("")}{utility}</objective></utility_space>'


LISTED = SPACE.replace("Cartesian", "SubsetCartesian") + """outcomes: [[3, 1, true], [1, 6, "It's"]]"""
CONTINUOUS = SPACE.replace("ContiguousIssue, values: [1, 6]", "ContinuousIssue, values: [0.5, 6.0]")
RANGE = "{name: a, type: ContiguousIssue, values: [1, 6]}"

CASES = {
    "additive": negmas(ADDITIVE),
    "huge penalty": negmas(ADDITIVE.replace("1: 0.2", "1: -123456789012.3")),
    "constant": negmas("type: ConstUtilityFunction, value: 0.5"),
    "no reserved value": negmas(ADDITIVE, reserved="-.inf"),
    "listed outcomes": negmas(ADDITIVE, space=LISTED),
    "continuous issue": negmas(ADDITIVE.replace(LINE, BELL), space=CONTINUOUS),
    "exponential discount": negmas(DISCOUNTED),
    "discount by step": negmas(f"type: ExpDiscountedUFun, discount: 0.5, ufun: {{{ADDITIVE}}}"),
    "cost by second": negmas(f"type: LinDiscountedUFun, cost: 1, factor: time, ufun: {{{ADDITIVE}}}"),
    "two discounts": negmas(
        f"type: LinDiscountedUFun, cost: 0.01, power: 2, dynamic_reservation: false, ufun: {{{DISCOUNTED}}}"
    ),
    "discounted box": negmas(f"type: ExpDiscountedUFun, discount: 0.9, ufun: {{{ONE_BOX}}}"),
    "one box": negmas(ONE_BOX),
    "boxes": negmas(
        "type: HyperRectangleUtilityFunction, utilities: [1, 2, 4, 8, 16], weights: [1, 0.5, 1, 1, 2], bias: 0.1,"
        """ outcome_ranges: [{0: [1, 3]}, {0: 1, 1: [1, 2, 6]}, null, {1: [[0, 2], [4, 7]]}, {2: ["It's"]}]"""
    ),
    "box and additive": beside_a_box(ADDITIVE),
    "box and constant": beside_a_box("type: ConstUtilityFunction, value: 1"),
    "product of a line": product_with(LINE),
    "product of an identity": product_with("{type: IdentityFun}"),
    "product of a curve": product_with(BELL),
    "product of a polynomial": product_with("{type: PolynomialFun, coefficients: [0.5, -2], bias: 1}"),
    "product of a trapezoid": product_with("{type: TrapezoidalFun, start: 0, rise_end: 3, fall_start: 4, end: 7}"),
    "product of a blend": product_with(f"{{type: AggregatingFun, funs: [{LINE}, {BELL}], weights: [0.25, 2]}}"),
    "product of a normalised blend": product_with(
        f"{{type: BiasedFun, fun: {LINE}, bias: 3, normalize: true, issue: {RANGE}}}"
    ),
    "product of every issue": negmas(
        f"type: PAUtilityFunction, values: [{TABLE}, {LINE}, {WORDS}], terms: [[0.5, [1, 2, 1]]]"
    ),
    "joint curve": joint("{type: BilinearMultiFun, a: 0.1, b: 0.2, c: -0.05, bias: 0.3}"),
    "joint polynomial": joint("{type: PolynomialMultiFun, terms: [[0.5, [1, 2]]], bias: 0.2}"),
    "genius additive": genius(genius_sum(0.125)),
    "genius cap": genius(genius_sum(0.5)),
    "genius discount": genius(genius_sum(0.125, '<discount_factor value="0.5"/><reservation value="0.25"/>')),
    "genius boxes": genius(genius_boxes("sum", INSIDE + OUTSIDE)),
    "genius largest": genius(genius_boxes("max", INSIDE + OUTSIDE)),
    "genius smallest in a sum": genius(genius_boxes("sum", f'{INSIDE}<ufun aggregation="min">{OUTSIDE}</ufun>')),
}
