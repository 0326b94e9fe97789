"""A file's bytes as text."""

import json
import re

LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


def encoding_of(content: bytes) -> str:
    """Which of the Unicode encodings a file is in. YAML, JSON and XML all show it in their first bytes."""
    return json.detect_encoding(content)


def decoded(content: bytes, errors: str = "strict") -> str:
    """A file's text, without any byte-order mark."""
    return content.decode(encoding_of(content), errors)
