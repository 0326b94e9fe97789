"""Rules on what the files say about issues and utility functions."""

from hani_catalog.diagnostics.problems import Severity
from hani_catalog.diagnostics.rules.base import Rule


class UnknownType(Rule, name="unknown-type"):
    """A `type` is misspelt, or is not one of those that are read."""


class NotData(Rule, name="not-data"):
    """The file holds code, a pickle or randomness. NegMAS would run it; here a scenario is only data."""


class MissingKey(Rule, name="missing-key"):
    """A required key is absent."""


class UnknownKey(Rule, name="unknown-key"):
    """A key is misspelt or misplaced, and may have been meant to change the numbers."""


class DuplicateKey(Rule, name="duplicate-key"):
    """A mapping has the same key twice. NegMAS would silently keep the last."""


class WrongShape(Rule, name="wrong-shape"):
    """A list, a mapping or a single value stands where another of the three belongs."""


class BadNumber(Rule, name="bad-number"):
    """A number is missing, has a decimal comma or a unit, or is outside what its key allows."""


class IssueValues(Rule, name="issue-values"):
    """An issue's values are empty, repeated, unbounded, or do not suit its type.

    A third item in a `ContiguousIssue` is a step, so NegMAS reads `[10, 20, 30]` as just 10.
    """


class DuplicateIssue(Rule, name="duplicate-issue"):
    """Two issues have the same name."""


class IssueMismatch(Rule, name="issue-mismatch"):
    """Weights, value functions or conditions do not match the issues.

    NegMAS would silently drop an issue, or give it a weight of 1.
    """


class MissingValue(Rule, name="missing-value"):
    """A table has no score for one of its issue's values."""


class UndefinedUtility(Rule, name="undefined-utility"):
    """A formula has no finite result for some value: text in arithmetic, the log of zero, an overflow."""


class UnusedKey(Rule, name="unused-key", severity=Severity.WARNING):
    """A key has no effect: a remark, a table entry or interval for no value, or a setting that NegMAS ignores."""


class NumberAsText(Rule, name="number-as-text", severity=Severity.WARNING):
    """YAML takes this number for text or for another number, as with `1e-3`, `'0.5'` and `010`."""


class UnquotedWord(Rule, name="unquoted-word", severity=Severity.WARNING):
    """YAML takes this word for something else: `Yes` and `off` for booleans, `9:30` for 570.

    It is read as typed. Quotes make NegMAS do the same.
    """


class HashInText(Rule, name="hash-in-text", severity=Severity.WARNING):
    """YAML takes a `#` after a space for a comment, so `title: Flat #2` loses its end. Quotes keep it.

    In `_info.yaml`, a `#` before a number is read as typed. A comment with a space after its `#` is left alone.
    """


class KeySpelling(Rule, name="key-spelling", severity=Severity.WARNING):
    """A table's key is not written as its issue's value is, such as `'250'` for `250`."""


class InterpolatedLine(Rule, name="interpolated-line", severity=Severity.WARNING):
    """`LinearFun` with `min_value` and `max_value` is in HANI's documentation, but NegMAS cannot load it.

    It is read as a straight line from the issue's smallest value to its largest.
    """


class HiddenReservedValue(Rule, name="hidden-reserved-value", severity=Severity.WARNING):
    """A discount wrapper lacks, or contradicts, the reserved value of the function inside it.

    Without a finite one of its own, NegMAS reports minus infinity. The inner one is used here.
    """


class DiscountWithoutFactor(Rule, name="discount-without-factor", severity=Severity.WARNING):
    """An `ExpDiscountedUFun` has no `factor`, so NegMAS applies it at every step, and deals soon lose their worth.

    Genius applies a discount once over the whole negotiation, and files converted from it often lack the key. Add
    `factor: relative_time` for that meaning, or `factor: step` to say that every step is meant.
    """


class NegmasMisreads(Rule, name="negmas-misreads", severity=Severity.WARNING):
    """The meaning is clear, but NegMAS 0.16 would fail on the file or read it otherwise.

    Downloads are written so that it does not.
    """


class Naming(Rule, name="naming", severity=Severity.WARNING):
    """An issue has no name or seems misspelt, two parties have the same name, or their files' differ only in case."""
