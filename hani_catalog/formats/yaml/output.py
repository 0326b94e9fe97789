"""Plain data as YAML that both NegMAS and our reader take as it is."""

import math
from functools import lru_cache
from itertools import chain
from typing import Any

import yaml

from hani_catalog.formats.yaml.nodes import FALSE_INDENTS
from hani_catalog.model.info import AsTyped
from hani_catalog.support.numbers import yaml_number

# PyYAML has no libyaml in a browser.
_DUMPER = yaml.CSafeDumper if yaml.__with_libyaml__ else yaml.SafeDumper
_COLLECTIONS = (dict, list, tuple)
_REPRESENTER, _RESOLVER = yaml.representer.SafeRepresenter(), yaml.resolver.Resolver()


def dump(data: Any) -> bytes:
    """Events go straight to the emitter: it is faster than `yaml.dump`, and makes no alias, which NegMAS mangles."""
    events: list[yaml.Event] = [yaml.StreamStartEvent(), yaml.DocumentStartEvent()]
    _add(data, events)
    events += [yaml.DocumentEndEvent(), yaml.StreamEndEvent()]
    text: str = yaml.emit(events, Dumper=_DUMPER, allow_unicode=True, width=100)
    return text.encode()


def _add(data: Any, events: list[yaml.Event]) -> None:
    if not isinstance(data, _COLLECTIONS):
        events.append(_scalar(data))
        return
    is_mapping = isinstance(data, dict)
    items = list(chain.from_iterable(data.items())) if isinstance(data, dict) else data
    is_nested = not isinstance(events[-1], yaml.DocumentStartEvent)
    flow = is_nested and all(map(_fits_in_brackets, items))
    start = yaml.MappingStartEvent if is_mapping else yaml.SequenceStartEvent
    events.append(start(None, None, True, flow_style=flow))
    if flow:
        events += map(_scalar, items)
    else:
        for item in items:
            _add(item, events)
    events.append(yaml.MappingEndEvent() if is_mapping else yaml.SequenceEndEvent())


def _fits_in_brackets(item: Any) -> bool:
    if isinstance(item, AsTyped):
        return ":" not in item  # There the emitter would put a time such as 9:30 in quotes.
    if isinstance(item, str):
        return "\n" not in item
    return not isinstance(item, _COLLECTIONS)


def _scalar(value: Any) -> yaml.ScalarEvent:
    # Scores are most of a file and seldom repeat, so they pass by the cache.
    if type(value) is float and not math.isnan(value):
        return yaml.ScalarEvent(None, None, (True, False), yaml_number(value))
    return _other_scalar(value)


@lru_cache(maxsize=8192, typed=True)
def _other_scalar(value: Any) -> yaml.ScalarEvent:
    if isinstance(value, AsTyped):
        return yaml.ScalarEvent(None, None, (True, False), str(value))
    if not isinstance(value, str):
        node = _REPRESENTER.represent_data(value)
        return yaml.ScalarEvent(None, None, (True, False), node.value)
    style = "|" if "\n" in value else '"' if value.startswith(FALSE_INDENTS) else None
    reads_as_text = _RESOLVER.resolve(yaml.ScalarNode, value, (True, False)) == _RESOLVER.DEFAULT_SCALAR_TAG
    return yaml.ScalarEvent(None, None, (reads_as_text, True), value, style=style)
