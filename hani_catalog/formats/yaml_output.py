"""Plain data as YAML that both NegMAS and our reader take as it is."""

from typing import Any

import yaml

from hani_catalog.formats.yaml_nodes import FALSE_INDENTS


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True  # NegMAS mangles what an alias repeats.


def _text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    style = "|" if "\n" in text else '"' if text.startswith(FALSE_INDENTS) else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=style)


_Dumper.add_representer(str, _text)


def dump(data: Any) -> bytes:
    return yaml.dump(
        data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100, encoding="utf-8"
    )
