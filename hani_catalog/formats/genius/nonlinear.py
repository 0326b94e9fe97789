"""Reading a nonlinear profile: boxes, in functions that sum them or take their largest or smallest."""

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import each
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.formats.genius.domain import Domain
from hani_catalog.formats.genius.elements import Element
from hani_catalog.model import Box, Boxes, Extreme, Interval, Utility, WeightedSum
from hani_catalog.support.names import quote

_SMALLEST_SCALE = 1 / limits.MAGNITUDE.most


def read_nonlinear(root: Element, domain: Domain) -> Utility:
    objective = root.child("objective")
    objective.expect("issue", "objective", "utility", "weight", "reservation", "discount_factor")
    utility = objective.child("utility")
    if (scale := utility.number("maxutility")) < _SMALLEST_SCALE:
        utility.fail(structure.BadNumber, "Every utility is divided by maxutility. Make it positive.")
    terms = sum(1 for _ in utility.descendants("hyperRectangle", "ufun"))
    root.report.within(limits.TERMS, terms, utility.location)
    bounded = set(each(lambda bound: bound.whole("index"), utility.descendants("INCLUDES", "EXCLUDES")))
    values = sum(len(issue.values) for index, issue in domain.items() if index in bounded)
    root.report.within(limits.BOX_WORK, values * terms * len(root.report.folder.files), utility.location)
    function = utility.child("ufun")
    if function.number("weight", 1.0) != 1:
        function.add(structure.UnusedKey, "Genius ignores the outermost function's weight. Change maxutility instead.")
    return _function(function, domain, 1 / scale)


def _function(element: Element, domain: Domain, factor: float) -> Utility:
    """The function times `factor`, which is carried down into its boxes."""
    element.expect("hyperRectangle", "ufun")
    if abs(factor) > limits.MAGNITUDE.most:
        element.fail(structure.BadNumber, f"The weights multiply up too far. {limits.MAGNITUDE.refusal()}")
    boxes = each(lambda box: _box(box, domain, factor), element.children("hyperRectangle"))
    inner = each(lambda f: _function(f, domain, factor * f.number("weight", 1.0)), element.children("ufun"))
    aggregation = (element.get("aggregation") or "sum").lower()
    if aggregation not in ("sum", "max", "min"):
        message = f"Genius would take the aggregation {quote(aggregation)} for a sum. Use sum, max or min."
        element.fail(files.UnsupportedFormat, message)
    if aggregation == "sum":
        flat = Boxes(boxes + tuple(box for each in inner if isinstance(each, Boxes) for box in each.boxes))
        others = [each for each in inner if not isinstance(each, Boxes)]
        return WeightedSum((1.0,) * (len(others) + 1), (flat, *others)) if others else flat
    if not (options := (*(Boxes((box,)) for box in boxes), *inner)):
        element.fail(structure.MissingKey, f"There is nothing to take the {aggregation} of. Add a <hyperRectangle>.")
    return Extreme(options, largest=(aggregation == "max") == (factor >= 0))


def _box(element: Element, domain: Domain, factor: float) -> Box:
    element.expect("INCLUDES", "EXCLUDES")
    included, excluded = element.children("INCLUDES"), element.children("EXCLUDES")
    if included and excluded:
        included[0].add(structure.UnusedKey, "Beside <EXCLUDES>, Genius ignores <INCLUDES>. Keep one kind in a box.")
    bounds: dict[int, Interval] = {}
    for bound in excluded or included:
        index = bound.whole("index")
        if index not in domain or domain[index].kind != "range":
            bound.fail(structure.IssueMismatch, f"The domain has no integer issue with the index {index}. Correct it.")
        position, low, high = list(domain).index(index), bound.whole("min"), bound.whole("max")
        earlier = bounds.get(position, Interval(low, high, True))
        bounds[position] = Interval(max(low, earlier.low), min(high, earlier.high), True)
    utility = element.number("utility") * element.number("weight", 1.0) * factor
    return Box(tuple(bounds.items()), utility, outside=bool(excluded))
