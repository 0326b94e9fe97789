"""Small Genius and GeniusWeb scenarios to vary, and each program's arithmetic, stated apart from the product's."""

import json
import re
from decimal import Decimal
from xml.etree import ElementTree

from tests.scenario_kit import write

_ISSUES = """\
<objective index="0" name="root" type="objective" etype="objective">
<issue index="1" name="Boat" type="discrete">
<item index="1" value="Canoe"{0}/>
<item index="2" value="Café barge"{1}/>
</issue>
<issue index="2" name="Days" type="integer" lowerbound="2" upperbound="6">
{2}
</issue>
<issue index="3" name="Fee" type="real">
<range lowerbound="10" upperbound="20"/>
{3}
</issue>
"""


def _profile(canoe, barge, days, fee, weights):
    issues = _ISSUES.format(f' evaluation="{canoe}"', f' evaluation="{barge}"', days, fee)
    listed = "".join(f'<weight index="{i}" value="{weight}"/>\n' for i, weight in enumerate(weights, 1))
    return f'<utility_space>\n{issues}{listed}</objective>\n<reservation value="0.25"/>\n</utility_space>\n'


BOAT = {
    "domain.xml": f"<negotiation_template><utility_space>\n{_ISSUES.format(*[''] * 4)}"
    "</objective>\n</utility_space></negotiation_template>\n",
    "guest.xml": _profile(
        2,
        8,
        '<evaluator ftype="linear" slope="0.25" offset="0"/>',
        '<evaluator ftype="linear" parameter0="2" parameter1="-0.1"/>',
        (0.5, 0.3, 0.2),
    ),
    "owner.xml": _profile(
        5,
        1,
        '<evaluator ftype="linear" slope="-0.2" offset="1"/>',
        '<evaluator ftype="linear" parameter0="-1" parameter1="0.1"/>',
        (0.1, 0.2, 0.7),
    ),
}

_GRID = """\
<objective index="0" name="root" type="objective">
<issue index="1" name="x" type="integer" lowerbound="0" upperbound="4"/>
<issue index="2" name="y" type="integer" lowerbound="0" upperbound="4"/>
"""


def _boxes(second):
    return f"""\
<!-- a comment where XML allows none -->
<?xml version="1.0" encoding="utf-8" ?>
<utility_space type="nonlinear">
{_GRID}<utility maxutility="100">
<ufun type="PlainUfun" weight="1" aggregation="sum">
<hyperRectangle utility="40"><INCLUDES index="1" min="1" max="2"/><INCLUDES index="2" min="0" max="3"/></hyperRectangle>
{second}
</ufun>
</utility>
</objective>
</utility_space>
"""


HILLS = {
    "domain.xml": f"<negotiation_template><utility_space>{_GRID}</objective></utility_space></negotiation_template>",
    "a.xml": _boxes('<hyperRectangle utility="30" weight="2"><EXCLUDES index="2" min="1" max="4"/></hyperRectangle>'),
    "b.xml": _boxes('<hyperRectangle utility="90"><INCLUDES index="1" min="3" max="4"/></hyperRectangle>'),
    "pareto.xml": "1.0, 0.4\n0.6, 0.9\n",
}

_STALL = {
    "name": "stall",
    "issuesValues": {"Spot": {"values": ["Gate", "Café"]}, "Rent": {"range": {"low": 10, "high": 31, "step": 5}}},
}


def _space(name, gate, cafe, low, high, weight):
    rent = {"lowValue": 10, "lowUtility": low, "highValue": 31, "highUtility": high}
    utilities = {"Spot": {"discreteutils": {"valueUtilities": {"Gate": gate, "Café": cafe}}}}
    profile = {
        "name": name,
        "issueUtilities": utilities | {"Rent": {"numberutils": rent}},
        "issueWeights": {"Spot": weight, "Rent": 1 - weight},
        "reservationBid": {"issuevalues": {"Spot": "Café"}},
        "domain": _STALL,
    }
    return json.dumps({"LinearAdditiveUtilitySpace": profile}, ensure_ascii=False).replace("}, ", "},\n")


STALL = {
    "stall.json": json.dumps(_STALL, ensure_ascii=False),
    "a.json": _space("trader", 1, 0.4, 1, 0.16, 0.25),
    "b.json": _space("market", 0, 0.6, 0, 0.84, 0.5),
    "specials.json": "not read",
}


def _negolog(weight, gate, cafe, reserved):
    profile = {
        "reservationValue": reserved,
        "issueWeights": {"Spot": weight, "Day": 1 - weight},
        "issues": {"Day": {"Sat": cafe, "Sun": gate, "Mon": 0.1}, "Spot": {"Gate": gate, "Café": cafe}},
    }
    return json.dumps(profile, indent=1, ensure_ascii=False)


MARKET = {
    "profileA.json": _negolog(0.25, 0.8, 0.2, 0.3),
    "profileB.json": _negolog(0.5, 0.4, 1.0, 0),
    "specs.json": "not read",
}


def fair_domain(values=("Gate", "Hall"), issue="Spot"):
    """A Genius domain of one issue."""
    items = "".join(f'<item value="{value}"/>' for value in values)
    objective = f'<objective index="0"><issue index="1" name="{issue}" type="discrete">{items}</issue></objective>'
    return f"<negotiation_template><utility_space>{objective}</utility_space></negotiation_template>"


def fair_profile(rising, reserved=0, values=("Gate", "Hall"), issue="Spot"):
    """A profile for `fair_domain` that likes the later values best, or else the earlier."""
    ranked = values if rising else values[::-1]
    items = "".join(f'<item value="{value}" evaluation="{ranked.index(value) + 1}"/>\n' for value in values)
    scored = f'<issue index="1" name="{issue}" type="discrete">\n{items}</issue>\n<weight index="1" value="1"/>'
    return (
        f'<utility_space><objective index="0">\n{scored}</objective><reservation value="{reserved}"/></utility_space>'
    )


def fair(domain, first, second, reserved=0, **issue):
    """The files of one scenario, under the given stems."""
    return {
        f"{domain}.xml": fair_domain(**issue),
        f"{first}.xml": fair_profile(True, reserved, **issue),
        f"{second}.xml": fair_profile(False, reserved, **issue),
    }


def repository(folder, **profiles):
    """A `domainrepository.xml` that lists the stems of each domain's profiles."""
    items = ""
    for domain, stems in profiles.items():
        listed = "".join(f'<profile url="file:{folder}{stem}.xml"/>\n' for stem in stems)
        items += f'<domainRepItem url="file:{folder}{domain}.xml">\n{listed}</domainRepItem>\n'
    return {"domainrepository.xml": f"<repository><items><domainRepItem>\n{items}</domainRepItem></items></repository>"}


FAIRS = fair("Fair-A-domain", "Fair-A-prof1", "Fair-A-prof2", 0.1)
FAIRS |= fair("Fair-B-domain", "Fair-B-prof1", "Fair-B-prof2", 0.2)


def varied(folder, base, *edits, files=None):
    """A scenario with `(file, old, new)` edits and files replaced. The file `*` is each one that has `old`."""
    contents = dict(base)
    for pattern, old, new in edits:
        names = [name for name in contents if pattern in (name, "*") and old in contents[name]]
        assert names, f"{old!r} is not in {pattern}"
        contents |= {name: contents[name].replace(old, new) for name in names}
    return write(folder, contents | (files or {}))


def genius_reading(profile, values):
    """The utility of values given in the order of the issues, and the reserved value."""
    text = profile.decode()
    assert "<!--" not in text and not re.search(r'="[^"]*>[^"]*"[ />]', text), "Genius's own parser fails on these"
    root = ElementTree.fromstring(profile)
    issues = root.findall("objective/issue")
    bid = {issue.get("index"): value for issue, value in zip(issues, values, strict=True)}
    if root.get("type") == "nonlinear":
        utility = root[0].find("utility")
        total = _aggregate(utility.find("ufun"), bid) / float(utility.get("maxutility"))
    else:
        weights = {each.get("index"): float(each.get("value")) for each in root.findall("objective/weight")}
        total = sum(weights[i.get("index")] * _evaluation(i, bid[i.get("index")]) for i in issues)
    return min(total, 1), sum(float(each.get("value")) for each in root.findall("reservation"))


def _evaluation(issue, value):
    if issue.get("type") == "discrete":
        table = {item.get("value"): float(item.get("evaluation")) for item in issue}
        assert min(table.values()) >= 0, "Genius cannot copy a negative evaluation"
        return table[str(value)] / max(table.values()) if max(table.values()) >= 1e-5 else 0
    numbers = {key: float(text) for key, text in issue.find("evaluator").items() if key != "ftype"}
    if issue.get("type") == "integer":
        return min(max(numbers["offset"] + numbers["slope"] * (value - int(issue.get("lowerbound"))), 0), 1)
    if issue.find("evaluator").get("ftype") == "linear":
        return min(max(numbers["parameter0"] + numbers["parameter1"] * value, 0), 1)
    start, end, peak = (numbers[f"parameter{i}"] for i in range(3))
    if start <= value < peak:
        return (value - start) / (peak - start)
    return (end - value) / (end - peak) if peak <= value < end else 0


def _aggregate(function, bid):
    terms = [float(inner.get("weight")) * _aggregate(inner, bid) for inner in function.findall("ufun")]
    for box in function.findall("hyperRectangle"):
        inside = all(int(bound.get("min")) <= bid[bound.get("index")] <= int(bound.get("max")) for bound in box)
        terms.append(float(box.get("utility")) * (inside == (box.find("EXCLUDES") is None)))
    return {"sum": sum, "max": max, "min": min}[function.get("aggregation")](terms)


def geniusweb_reading(profile, outcome):
    """The utility of an outcome and of the reservation bid, after the checks that GeniusWeb makes as it loads."""
    space = json.loads(profile, parse_float=Decimal)["LinearAdditiveUtilitySpace"]
    sets = space["domain"]["issuesValues"]
    assert re.fullmatch("[a-zA-Z0-9]+", space["name"]) and re.fullmatch("[a-zA-Z0-9]+", space["domain"]["name"])
    assert sum(space["issueWeights"].values()) == 1
    assert sets.keys() == space["issueWeights"].keys() == space["issueUtilities"].keys()

    def score(issue, value):
        if "values" in sets[issue]:
            table = space["issueUtilities"][issue]["DiscreteValueSetUtilities"]["valueUtilities"]
            assert list(table) == sets[issue]["values"] and all(0 <= each <= 1 for each in table.values())
            return table[str(value)]
        line, steps = space["issueUtilities"][issue]["NumberValueSetUtilities"], sets[issue]["range"]
        assert (line["lowValue"], line["highValue"]) == (steps["low"], steps["high"])
        assert 0 <= line["lowUtility"] <= 1 and 0 <= line["highUtility"] <= 1
        assert (Decimal(str(value)) - steps["low"]) % steps["step"] == 0
        share = (Decimal(str(value)) - steps["low"]) / (steps["high"] - steps["low"])
        return line["lowUtility"] + share * (line["highUtility"] - line["lowUtility"])

    def utility(bid):
        return float(sum(space["issueWeights"][issue] * score(issue, value) for issue, value in bid.items()))

    return utility(outcome), utility(space["reservationBid"]["issuevalues"]) if "reservationBid" in space else None
