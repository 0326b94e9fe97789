"""Checking an `issue_format`, which could otherwise reach into a value or pad it without end."""

import re
import string

from hani_catalog.diagnostics import limits
from hani_catalog.model import Issue
from hani_catalog.support.names import quote

_FORMAT_SPEC = re.compile(r"(?:[^{}]?[<>=^])?[-+ ]?#?0?([0-9]*)[,_]?(?:\.([0-9]+))?[dseEfFgG%]?")


def format_fault(pattern: str, issue: Issue) -> str | None:
    """What keeps a pattern from showing the values of an issue, if anything does."""
    one_field = "An issue_format takes exactly one plain field. Write it like '${:,}' or '{} days'."
    try:
        fields = [field for _, *field in string.Formatter().parse(pattern) if field[0] is not None]
    except ValueError:
        return one_field
    if len(fields) != 1 or len(pattern) > limits.NAME.most:
        return one_field
    name, spec, conversion = fields[0]
    if name not in ("", "0") or conversion or not (sizes := _FORMAT_SPEC.fullmatch(spec or "")):
        return one_field
    if any(int(size or 0) > limits.FORMAT_WIDTH.most for size in sizes.groups()):
        return f"{limits.FORMAT_WIDTH.refusal()} Use a narrower one."
    for value in issue.values[:1] if isinstance(issue.values, range) else issue.values:
        try:
            pattern.format(value)
        except ValueError:
            return f"The format {quote(pattern)} cannot show the value {quote(value)}. Use '{{}}' for the field."
    return None
