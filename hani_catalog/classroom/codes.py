"""Deal codes, such as `12B-K3F-9XQ`: a group, a role, and then the deal with a check.

The deal is one number: the options' positions in mixed radix, plus one so that zero is no deal, and then the time.
It is written in Crockford's base 32, which has no letters that look like digits. The check is that number plus the
seat's key, modulo a prime. So it catches every wrong symbol and every swap of two neighbours in the deal, and all
but about 1 in 32,749 of the codes from another seat or class. `dealCode` in role.js writes the same codes.
"""

import hashlib
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from hani_catalog.classroom.agenda import Deal
from hani_catalog.classroom.groups import Classroom

SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
PRIME = 32_749
CHUNK = 3
"""The symbols between two hyphens. The last chunk is the check."""

_ROLE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_DASH = re.compile("[‐-―−ー]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060]")
_GAP = "[ ._-]"
_PREFIX = re.compile(r"(\d{1,4}) ?([A-Z]{1,2})", re.IGNORECASE | re.ASCII)
_START = "(?<![0-9A-Z])"
_END = "(?![0-9A-Z])"
_HYPHENATED = re.compile(
    rf"(?<![0-9A-Z]-){_START}\d{{1,4}}[A-Z]{{1,2}}(?:-[0-9A-Z]{{2,4}}){{2,}}{_END}", re.IGNORECASE | re.ASCII
)


@dataclass(frozen=True)
class FoundCode:
    """A code in some text."""

    typed: str
    seat: tuple[int, str] | None = None
    """The group and role. None if the check fails."""
    deal: Deal | None = None


class DealCodes:
    """Writes and reads the codes of one class."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom
        self._agenda = classroom.agenda
        self._n_times = len(self._agenda.times) or 1
        n_deals = math.prod(len(options) for options in self._agenda.issues.values())
        self._n_numbers = (n_deals + 1) * self._n_times
        self.width = CHUNK
        """The number of symbols before the check."""
        while len(SYMBOLS) ** self.width < self._n_numbers:
            self.width += CHUNK

        self._seats = {}
        for group, roles in classroom.groups.items():
            for role in roles:
                self._seats[self.prefix(group, role)] = (group, role)
        # Lookahead, so that a false start such as "1A and" does not swallow the code after it.
        letters = len(self._letters(0))
        symbols = self.width + CHUNK
        self._however_spaced = re.compile(
            rf"{_START}(?=(\d{{1,4}} ?[A-Z]{{{letters}}}((?:{_GAP}{{0,3}}[0-9A-Z]){{{symbols}}})){_END})",
            re.IGNORECASE | re.ASCII,
        )
        # A code typed as one word, perhaps with a symbol too few or too many.
        self._unspaced = re.compile(
            rf"(?<![-/=]){_START}\d{{1,4}}[A-Z]{{{letters}}}-?[0-9A-Z]{{{symbols - 1},{symbols + 1}}}{_END}",
            re.IGNORECASE | re.ASCII,
        )

    def prefix(self, group: int, role: str) -> str:
        """What a seat's codes start with, such as `12B`."""
        return f"{group}{self._letters(self._classroom.roles.index(role))}"

    def seat_named_by(self, typed: str) -> tuple[int, str] | None:
        """The group and role that a code starts with, whether or not its check holds."""
        found = _PREFIX.match(typed)
        if found is None:
            return None
        letters = found[2][: len(self._letters(0))]
        return self._seats.get(f"{int(found[1])}{letters.upper()}")

    def key(self, group: int, role: str) -> int:
        """Only this seat's link holds it, so a student cannot write a partner's code."""
        seat = f"{self._classroom.secret} {self.prefix(group, role)}"
        return int(hashlib.sha256(seat.encode()).hexdigest(), 16) % PRIME

    def write(self, group: int, role: str, deal: Deal) -> str:
        number = self._number(deal)
        check = (number + self.key(group, role)) % PRIME
        symbols = _in_base(number, SYMBOLS, self.width) + _in_base(check, SYMBOLS, CHUNK)
        chunks = [symbols[start : start + CHUNK] for start in range(0, len(symbols), CHUNK)]
        return "-".join([self.prefix(group, role), *chunks])

    def find(self, line: str) -> Iterator[FoundCode]:
        """The good codes in a line, however they are spaced, and then what looks like a code and is not one."""
        line = _DASH.sub("-", unicodedata.normalize("NFKC", line))
        line = _INVISIBLE.sub("", line)
        good = []
        doubtful = []
        for found in self._however_spaced.finditer(line):
            typed, symbols = found.groups()
            seat = self.seat_named_by(typed)
            deal = self._checked_deal(seat, symbols) if seat else None
            if deal:
                good.append(found.span(1))
                yield FoundCode(typed, seat, deal)
            elif seat and (typed.isupper() or typed == line.strip()):  # Otherwise it is probably words.
                doubtful.append(found.span(1))

        unclaimed = list(line)
        for start, end in good:
            unclaimed[start:end] = " " * (end - start)
        rest = "".join(unclaimed)
        hyphenated = [found.span() for found in _HYPHENATED.finditer(rest)]
        unspaced = [found.span() for found in self._unspaced.finditer(rest) if self.seat_named_by(found[0])]
        for start, end in [*hyphenated, *doubtful, *unspaced]:
            if "".join(unclaimed[start:end]) == line[start:end]:
                unclaimed[start:end] = " " * (end - start)
                yield FoundCode(line[start:end])

    def _letters(self, position: int) -> str:
        width = 1 if len(self._classroom.roles) <= len(_ROLE_LETTERS) else 2
        return _in_base(position, _ROLE_LETTERS, width)

    def _checked_deal(self, seat: tuple[int, str], typed: str) -> Deal | None:
        symbols = re.sub(_GAP, "", typed).upper().translate(_LOOKALIKES)
        if not set(symbols) <= set(SYMBOLS):
            return None
        number = _from_symbols(symbols[:-CHUNK])
        check = _from_symbols(symbols[-CHUNK:])
        if number >= self._n_numbers or check != (number + self.key(*seat)) % PRIME:
            return None
        return self._deal(number)

    def _number(self, deal: Deal) -> int:
        number = 0
        if deal.options is not None:
            for issue, options in self._agenda.issues.items():
                number = number * len(options) + options.index(deal.options[issue])
            number += 1
        time = self._agenda.times.index(deal.elapsed) if self._agenda.times else 0
        return number * self._n_times + time

    def _deal(self, number: int) -> Deal:
        number, time = divmod(number, self._n_times)
        elapsed = self._agenda.times[time] if self._agenda.times else None
        if number == 0:
            return Deal(None, elapsed)
        number -= 1
        chosen = {}
        for issue, options in reversed(self._agenda.issues.items()):
            number, position = divmod(number, len(options))
            chosen[issue] = options[position]
        return Deal(dict(reversed(chosen.items())), elapsed)


def _in_base(number: int, alphabet: str, width: int) -> str:
    text = ""
    for _ in range(width):
        number, digit = divmod(number, len(alphabet))
        text = alphabet[digit] + text
    return text


def _from_symbols(symbols: str) -> int:
    number = 0
    for symbol in symbols:
        number = number * len(SYMBOLS) + SYMBOLS.index(symbol)
    return number
