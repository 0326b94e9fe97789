"""The flat scenario with one thing wrong, or unusual, and every problem that this should give."""

from dataclasses import dataclass, field

from tests.scenario_kit import FLAT, flat, wrapped

S, L, T, INFO, HERE = "Flat.yml", "landlord.yml", "tenant.yml", "_info.yaml", "Flat"
WEIGHTS, RESERVED = "weights: [0.45, 0.15, 0.4]", "reserved_value: 0.35"
LINE, PETS = "{type: AffineFun, slope: -0.25, bias: 2.5}", "{Allowed: 1.0, Banned: 0.0}"
ADDITIVE, RENTS, MONTHS = "LinearAdditiveUtilityFunction", "[900, 1000, 1100]", "[6, 10]"
EXP = "name: tenant\ntype: ExpDiscountedUFun\ndiscount: 0.999"
LIN = f"name: tenant\ntype: LinDiscountedUFun\n{RESERVED}\ncost: 0.01"


@dataclass
class Case:
    edits: list = field(default_factory=list)
    found: list = field(default_factory=list)
    """(rule, file, line) for each problem."""
    says: str = ""
    files: dict | None = None
    info: str = ""

    def write(self, parent):
        return flat(parent / HERE, *self.edits, info=self.info, files=self.files)


def tenant(old, new, rule=None, line=None, says=""):
    return Case([(T, old, new)], [(rule, T, line)] if rule else [], says)


def space(old, new, rule=None, line=None, says=""):
    return Case([(S, old, new)], [(rule, S, line)] if rule else [], says)


def file(name, content, rule=None, line=None, says=""):
    return Case([], [(rule, name, line)] if rule else [], says, {name: content})


def info(lines, rule=None, line=10, says=""):
    return Case([], [(rule, INFO, line)] if rule else [], says, info=lines + "\n")


def pets(first, second, *found, says=""):
    """Other words for the values of Pets, in all three files."""
    edits = [(name, old, new) for name in (S, L, T) for old, new in (("Allowed", first), ("Banned", second))]
    return Case(edits, list(found), says)


def everywhere(rule):
    return (rule, S, 12), (rule, L, 13), (rule, T, 13)


def boxes(box, rule=None, says=""):
    text = f"name: tenant\ntype: HyperRectangleUtilityFunction\noutcome_ranges: [{box}, {{0: 900}}]\n"
    return file(T, text + "utilities: [0.5, 0.25]\n", rule, 3, says)


SOUND = {
    "as it is": Case(),
    "byte-order mark and CRLF": Case(files={n: "\ufeff" + t.replace("\n", "\r\n") for n, t in FLAT.items()}),
    "CR alone": Case(files={name: text.replace("\n", "\r") for name, text in FLAT.items()}),
    "document markers": file(T, f"%YAML 1.1\n---\n{FLAT[T]}...\n"),
    "tabs in a comment and in quotes": tenant("name: tenant", 'name: tenant # a\tb\n_note: "a\tb?"'),
    "macOS sidecar": file("._tenant.yml", b"\0\5\26\7\xff"),
    "code and pickles beside it": Case(files={"display.py": "raise SystemExit", "inverter_h1.pkl": b"\x80\4"}),
    "another program's notes": file("_notes.yaml", "seen: 3\n"),
    "past negotiations": file("_past_negotiations.yaml", "rounds: []\n"),
    "empty metadata": file(INFO, ""),
    "comment for metadata": file(INFO, "# later\n"),
    "metadata in .yml": Case(files={INFO: None, "_info.yml": FLAT[INFO]}),
    "metadata in JSON": Case(files={INFO: None, "_info.json": '{\n\t"title": "\\ud83c\\udfe0 \\\\ud83c?"\n}'}),
    "weights by name": tenant(WEIGHTS, "weights: {Pets: 0.4, Rent: 0.45, Months: 0.15}"),
    "bare table": tenant(f"type: TableFun\n    mapping: {PETS}", PETS),
    "float key for a whole number": tenant("1000:", "1000.0:"),
    "underscores in a number": tenant("1000:", "1_000:"),
    "full exponent": tenant(RESERVED, "reserved_value: 3.5e-1"),
    "tag that fits": tenant("900: 1.0", "900: !!float 1"),
    "no reserved value": tenant(RESERVED + "\n", ""),
    "minus infinity": tenant(RESERVED, "reserved_value: -.inf"),
    "dotted type": tenant(ADDITIVE, f"negmas.preferences.{ADDITIVE}"),
    "snake-case type": tenant("AffineFun", "affine_fun"),
    "type's alias": tenant(ADDITIVE, "LinearUtilityAggregationFunction"),
    "keys that NegMAS writes": tenant(RESERVED, f"{RESERVED}\nreserved_outcome: null\nstability: 2047\nid: x"),
    "merge": Case([(T, LINE, "{<<: *line, bias: 2.5}"), (T, "values:", f"_line: &line {LINE}\nvalues:")]),
    "y and n": pets("y", "n"),
    "booleans": pets("true", "false"),
    "value after a wide space": pets("'\u3000a'", "b"),
    "other scripts": pets("許可 🐈", "ممنوع"),
    "null wrapper inherits": file(T, wrapped(f"{EXP}\nreserved_value: null")),
    "steep discount by the step": file(T, wrapped(f"{EXP.replace('0.999', '0.42')}\n{RESERVED}\nfactor: step")),
    "hint spelling": Case([(INFO, "tenant:", "Tenant:"), (INFO, "Rent: Paid", "rent 💶: Paid")]),
}
"""NegMAS reads these as we do, and nothing is reported."""

REPAIRABLE = {
    "LinearFun with min and max": tenant(
        LINE, "{type: LinearFun, min_value: 1, max_value: 0}", "interpolated-line", 11, LINE
    ),
    "the same, in a block": tenant(
        LINE, "max_value: 0\n    type: LinearFun\n    min_value: 1", "interpolated-line", 11
    ),
    "short exponent": tenant("1000: 0.5", "1000: 5e-1", "number-as-text", 9, "0.5"),
    "tiny exponent": tenant("1100: 0.0", "1100: 1e-7", "number-as-text", 10, "1.0e-07"),
    "quoted weights": tenant(WEIGHTS, "weights: ['0.45', '0.15', '0.4']", "number-as-text", 4, "0.15 and 0.4"),
    "quoted scores": tenant(PETS, "{Allowed: '1', Banned: '0'}", "number-as-text", 13),
    "quoted reserved value": tenant("0.35", "'0.35'", "number-as-text", 3),
    "-inf": tenant("0.35", "-inf", "number-as-text", 3, "-.inf"),
    "typographic minus": tenant("-0.25", "−0.25", "number-as-text", 11),
    "octal": space(MONTHS, "[6, 010]", "number-as-text", 9, "as 8"),
    "leading zero": space(RENTS, "[0900, 1000, 1100]", "number-as-text", 6),
    "quoted key": tenant("1000:", "'1000':", "key-spelling", 9),
    "key in another Unicode form": Case(
        [(S, "Banned", "Refusé"), (L, "Banned", "Refusé"), (T, "Banned", "Refuse\u0301")], [("key-spelling", T, 13)]
    ),
    "issue names in another case": tenant(WEIGHTS, "weights: {rent: 0.45, months: 0.15, pets: 0.4}", "key-spelling", 4),
    "Yes and No": pets("Yes", "No", *everywhere("unquoted-word"), says='"Yes" and "No"'),
    "yes and on": pets("yes", "on", *everywhere("unquoted-word")),
    "times": pets("9:30", "10:00", *everywhere("unquoted-word"), says="570"),
    "dates": pets("2027-03-01", "2027-02-30", *everywhere("unquoted-word"), says="a date"),
    "null and hexadecimal": pets("null", "0x10", *everywhere("unquoted-word")),
    "question mark in brackets": pets("Cats?", "Banned", *everywhere("unquoted-word")),
    "number for a name": Case([(S, "Months", "12"), (INFO, "Months", "12")], [("unquoted-word", S, 7)]),
    "impossible date in metadata": info("source: 2027-02-30", "unquoted-word"),
    "tab after a colon": tenant("name: tenant", "name:\ttenant\t# who", "negmas-misreads", 1, "tab"),
    "UTF-16": file(T, FLAT[T].encode("utf-16"), "negmas-misreads", None, "UTF-16"),
    "UTF-16 without its mark": file(S, FLAT[S].encode("utf-16-le"), "negmas-misreads", None, "UTF-16"),
    "UTF-16 and a quoted key": Case(
        files={T: ("\ufeff# 🐈\n" + FLAT[T].replace("1000:", "'1000':")).encode("utf-16-be")},
        found=[("negmas-misreads", T, None), ("key-spelling", T, 10)],
    ),
    "tab in bare text": info("source: a\tb", "unquoted-word"),
    "tab after a block's bar": info("citation: |\t\n  a\tb", "negmas-misreads"),
    "closing document marker": file(T, FLAT[T] + "---\n", "negmas-misreads", 14, "---"),
    "HANI2's space": space("DiscreteCartesian", "EnumerableCartesian", "negmas-misreads", 2),
    "snake-case space": space("DiscreteCartesianOutcomeSpace", "cartesian_outcome_space", "negmas-misreads", 2),
    "type in the wrong case": tenant("AffineFun", "Affinefun", "negmas-misreads", 11),
    "type in the wrong module": tenant("AffineFun", "negmas.outcomes.AffineFun", "negmas-misreads", 11),
    "continuous in a discrete space": space("ContiguousIssue", "ContinuousIssue", "negmas-misreads", 2),
    "bound tagged as a decimal": space(MONTHS, "[!!float 6, 10]", "negmas-misreads", 9),
    "decimal bounds": space(MONTHS, "[6, 10.0]", "negmas-misreads", 9),
    "whole and decimal values": space(RENTS, "[900, 1000.0, 1100]", "negmas-misreads", 6),
    "quoted beside decimal": Case(
        [(S, RENTS, "['900', 1000.0, 1100.0]")], [("number-as-text", S, 6), ("negmas-misreads", S, 6)]
    ),
    "hidden reserved value": file(T, wrapped(EXP), "hidden-reserved-value", 1, RESERVED),
    "hidden by minus infinity": file(T, wrapped(f"{EXP}\nreserved_value: -.inf"), "hidden-reserved-value", 4),
    "hidden by the middle wrapper": file(
        T, wrapped(f"{EXP}\nreserved_value: ~", wrapped(EXP)), "hidden-reserved-value", 6
    ),
    "box by name": boxes("{months: [6, 9]}", "negmas-misreads"),
    "box with exponents": boxes("{0: [8e2, 1.05e3]}", "number-as-text"),
    "upper-case extension": Case(
        files={T: None, "tenant.YML": FLAT[T]}, found=[("file-extension", "tenant.YML", None)]
    ),
    "YAML in _info.json": Case(
        files={INFO: None, "_info.json": FLAT[INFO]}, found=[("file-extension", "_info.json", None)]
    ),
}
"""NegMAS fails on these or misreads them, until `--fix` has run."""

READ_AS_MEANT = {
    "aliased function": Case(
        [(T, LINE, "{type: AggregatingFun, weights: [0.5, 0.5], funs: [&line " + LINE + ", *line]}")],
        [("negmas-misreads", T, 11)],
        "<<",
    ),
    "anchor used twice": tenant(WEIGHTS, "weights: [&a 0.45, &a 0.15, 0.4]", "negmas-misreads", 4),
    "value with an underscore": pets("_any", "Banned", ("negmas-misreads", L, 13), ("negmas-misreads", T, 13)),
    "value called type": pets("type", "Banned", ("negmas-misreads", L, 13), ("negmas-misreads", T, 13)),
    "blank reserved value": tenant(RESERVED, "reserved_value:", "negmas-misreads", 3),
    "names inside a wrapper": file(
        T,
        wrapped(f"{EXP}\n{RESERVED}", FLAT[T].replace(WEIGHTS, "weights: {Rent: 0.45, Months: 0.15, Pets: 0.4}")),
        "negmas-misreads",
        9,
    ),
    "mixed ordinal values": Case(
        [(S, "CategoricalIssue", "DiscreteOrdinalIssue"), *pets("1", "Banned").edits], [("negmas-misreads", S, 12)]
    ),
    "normalised curve": tenant(
        LINE,
        "{type: BiasedFun, fun: {type: ExponentialFun, tau: -1}, normalize: true,"
        " issue: {type: ContiguousIssue, name: m, values: [6, 10]}}",
        "negmas-misreads",
        11,
    ),
    "remark": tenant(RESERVED, f"{RESERVED}\ncomment: likes cats", "unused-key", 4),
    "unnamed issue": Case([(S, "- name: Pets\n    type", "- type"), (INFO, "Pets:", "Issue 3:")], [("naming", S, 10)]),
    "metadata with a party's type": info("type: refund", "negmas-misreads"),
    "stray list": file("todo.yml", "- paint\n", "ignored-file", None, "stops NegMAS"),
    "stray with a null type": file("_notes.yml", "type: null\n", "ignored-file"),
    "past negotiations as a list": file("_past_negotiations.yaml", "- 1\n", "ignored-file"),
    "stored figures": file("_stats.yaml", "opposition: 99\n", "stored-figures"),
}
"""NegMAS fails on these or misreads them, and the mend takes a person."""

DOUBTFUL = {
    "surplus entry": tenant("1100: 0.0", "1100: 0.0\n      1200: 0.0", "unused-key", 11, "1200"),
    "key on an issue": space("- name: Pets", "- name: Pets\n    unit: 3", "unused-key", 11),
    "reserved outcome alone": tenant(RESERVED, "reserved_outcome: [900, 6, Banned]", "unused-key", 3),
    "interval between neighbours": boxes("{1: [6, 7]}", "unused-key", "leaves out its ends"),
    "differing reserved values": file(T, wrapped(f"{EXP}\nreserved_value: 0.3"), "hidden-reserved-value", 4, "0.35"),
    "no clock": file(T, wrapped(LIN), "negmas-misreads", 1, "factor: step"),
    "clock that crashes": file(T, wrapped(f"{LIN}\nfactor: current_step"), "negmas-misreads", 5),
    "discount with no clock": file(
        T, wrapped(f"{EXP.replace('0.999', '0.42')}\n{RESERVED}"), "discount-without-factor", 3, "58%"
    ),
    "growing discount": file(T, wrapped(f"{EXP.replace('0.999', '1.5')}\n{RESERVED}"), "growing-discount", 3),
    "two parties of one name": Case([(T, "name: tenant", "name: landlord")], [("naming", T, None)]),
    "second metadata file": file("_info.yml", "title: Old\n", "ignored-file"),
    "metadata without its underscore": file("info.yaml", "title: Old\n", "ignored-file", None, "_info.yaml"),
    "empty stray": file("later.yml", "", "ignored-file"),
    "weights off": tenant("0.45", "0.452", "weights", 4, "1.002"),
    "weights as percentages": tenant(WEIGHTS, "weights: [45, 15, 40]", "weights", 4, "100"),
    "no weights": Case([(T, WEIGHTS + "\n", "")], [("weights", T, 1)], "each is 1"),
    "negative weight": tenant(WEIGHTS, "weights: [0.75, -0.15, 0.4]", "weights", 4, "negative"),
    "raw values": Case(
        [(L, "{type: AffineFun, slope: 0.25, bias: -1.5}", "{type: IdentityFun}")],
        [("utility-range", L, 11)],
        "{type: AffineFun, slope: 0.25, bias: -1.5}",
    ),
    "bias": tenant(RESERVED, f"{RESERVED}\nbias: 0.5", "utility-range", 1, "1.5"),
    "reserved value too high": tenant("0.35", "1.2", "unreachable-reserved-value", 3),
    "infinite reserved value": tenant("0.35", ".inf", "unreachable-reserved-value", 3),
    "no deal": Case([(T, "0.35", "0.95"), (L, "value: 0.25", "value: 0.9")], [("no-acceptable-deal", T, 3)]),
    "no conflict": Case(files={L: FLAT[T].replace("tenant", "landlord")}, found=[("no-conflict", S, 1)]),
    "name cut short": space("name: Flat", "name: Flat #2", "hash-in-text", 1, "left out"),
    "unknown metadata": info("licence: MIT", "info-key", says="Did you mean 'license'?"),
    "unknown party": info("role_descriptions: {tennant: x}", "info-key", says="Did you mean 'tenant'?"),
    "unknown issue": info("issue_format: {Rnt: '{}'}", "info-key", says="Did you mean 'Rent'?"),
    "unknown value": info("value_labels: {Pets: {Baned: x}}", "info-key", says="Did you mean 'Banned'?"),
    "one party twice": info("role_descriptions: {tenant: a, Tenant: b}", "info-key", says="Merge"),
    "mapping for text": info("source: {a: b}", "info-value"),
    "text for a mapping": info("role_descriptions: none", "info-value"),
    "format with two fields": info("issue_format: {Rent: '{} {}'}", "info-value"),
    "format with an attribute": info("issue_format: {Rent: '{0.real}'}", "info-value"),
    "format with a nested field": info("issue_format: {Rent: '{:{}}'}", "info-value"),
    "number format for words": info("issue_format: {Pets: '{:,}'}", "info-value", says="'Allowed'"),
    "huge width": info("issue_format: {Rent: '{:>999999999999}'}", "info-value", says="limit"),
    "wrong hint": Case([(INFO, "Item: Rent", "Item: Months")], [("misleading-hint", INFO, 9)], "is Rent, not Months"),
}
"""NegMAS reads these as we do, but they are probably mistakes."""
