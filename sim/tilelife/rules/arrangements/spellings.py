"""Reads counts with exceptions: in Hensel's letters, the hexagonal ones, or brackets."""

import re

from tilelife.errors import LimitError
from tilelife.messages import Message, verbatim
from tilelife.rules.any_rule import AnyRule
from tilelife.rules.arrangements.classes import HEXAGON_RING, SQUARE_RING, Split, named, split_of
from tilelife.rules.arrangements.half import Half, every_split
from tilelife.rules.arrangements.letters import lettered
from tilelife.rules.arrangements.rule import ArrangementRule
from tilelife.rules.counting.rule import GRID_LETTERS, LARGEST_LIKELY_COUNT
from tilelife.rules.counting.spellings import finished, read_halves, scanner_of
from tilelife.rules.scanner import Scanner

MAX_LENGTH = 20_000
MAX_RING = 64

_HOMES = dict.fromkeys("aceijknqrtwyz", SQUARE_RING) | dict.fromkeys("omp", HEXAGON_RING)
_LETTER = f"[{''.join(_HOMES)}]"
_LETTERS_ARE_FOR = {
    SQUARE_RING: "Hensel's letters are for squares by corner",
    HEXAGON_RING: "o, m and p are for hexagons",
}
_COMMAS = "Put a comma between counts, and after a lone count above 9, as in B3,10(4e)/S2,3"
_UNCLEAR = Message("{cause}. {advice}", "this could be one count or several", _COMMAS)


def read(text: str) -> AnyRule:
    scanner = scanner_of(text, MAX_LENGTH)
    return finished(scanner, _Reader(scanner).rule()).plainest()


class _Reader:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.has_commas = "," in re.sub(r"\([^()]*\)", "", scanner.rest).partition(":")[0]
        self.home: str | None = None
        self.has_brackets = False
        self.largest = 0, 0

    def rule(self) -> ArrangementRule:
        halves, states = read_halves(
            self.scanner,
            self.half,
            "{letter!r}, as in B2-a/S12",
            "'/' between survival and birth, as in 12/2-a",
        )
        scanner, start = self.scanner, self.scanner.at
        letter = scanner.take("(le|[hvl])(?![a-z])").upper()
        if letter and self.home and (letter, self.home) != ("H", HEXAGON_RING):
            letters = _LETTERS_ARE_FOR[self.home]
            raise scanner.error(letters + ", so cannot go with {letter!s}", letter, at=start)
        tiling, neighbours, most = GRID_LETTERS.get(letter, (None, None, len(self.home or "")))
        count, place = self.largest
        scanner.check_count(count, most or count, place)
        return ArrangementRule(*halves, states, self.home, tiling, neighbours)

    def half(self) -> Half:
        scanner = self.scanner
        splits, exceptions, seen = set[Split](), set[str](), set[int]()
        while scanner.sees(r"\d"):
            start, count = scanner.at, self.count()
            if count in seen or (count == 0 and 1 in seen and not self.has_commas):
                twice = Message("the count {count} is given twice", count)
                cause = twice if count in seen else "10 is unclear"
                raise scanner.error("{cause}. {advice}", cause, _COMMAS, at=start)
            seen.add(count)
            self.largest = max(self.largest, (count, start))
            is_all_but = scanner.take("-")
            odd: set[Split] = set()
            if scanner.sees(r"\("):
                odd, names = self.bracket(count)
            else:
                names = self.letters(count)
            if is_all_but and not (odd or names):
                raise scanner.error("expected letters or a bracket after the minus sign")
            splits |= every_split(count) - odd if is_all_but or not (odd or names) else odd
            exceptions |= names
            if self.home and self.has_brackets:
                raise scanner.error("a rule has letters or brackets, but not both", at=start)
            is_doubtful = scanner.sees(r"\d") or (len(seen) == 1 and count > LARGEST_LIKELY_COUNT)
            if not scanner.take(",") and self.has_commas and is_doubtful:
                raise scanner.error(_UNCLEAR, at=start)
        return Half(frozenset(splits), frozenset(exceptions))

    def count(self) -> int:
        if not self.has_commas:
            return int(self.scanner.take(r"\d"))
        if self.scanner.sees(r"0\d"):
            raise self.scanner.error(_UNCLEAR)
        return self.scanner.number("a count", 0, MAX_RING)

    def letters(self, count: int) -> set[str]:
        scanner, names = self.scanner, set()
        while letter := scanner.take(_LETTER):
            self.home = self.home or _HOMES[letter]
            known = lettered(self.home, count)
            if letter not in known:
                tiles = "hexagons" if self.home == HEXAGON_RING else "squares"
                cause = f"there is no {{class!s}}: on {tiles}, {{count}} takes "
                cause += "only {letters!s}" if known else "no letters"
                values = [f"{count}{letter}", count, *([", ".join(known)] if known else [])]
                raise scanner.error(cause, *values, at=scanner.at - 1)
            names.add(known[letter])
        return names

    def bracket(self, count: int) -> tuple[set[Split], set[str]]:
        scanner, splits, names = self.scanner, set[Split](), set[str]()
        self.has_brackets = True
        scanner.take(r"\(")
        while not (splits or names) or scanner.take(","):
            start = scanner.at
            if scanner.sees(r"\d"):
                splits.add(split := self.split(count))
            else:
                name = scanner.expect(
                    "[ecxo]+", "a number by edge, as in 2e, or a ring of e, c, x and o"
                )
                if len(name) > MAX_RING:
                    cause = Message("the limit is {count} neighbours in a ring", MAX_RING)
                    raise scanner.error(cause, at=start, kind=LimitError)
                names.add(named(name))
                split = split_of(name)
            if split[0] != count or not 0 <= split[1] <= count:
                cause = Message("this does not make {count} live neighbours", count)
                if not self.has_commas and split[0] >= 10:
                    cause = Message("{cause}. {advice}", cause, _COMMAS)
                raise scanner.error(cause, at=start)
        scanner.expect(r"\)", "',' or ')'")
        return splits, names

    def split(self, count: int) -> Split:
        """2e, 1c, or both."""
        scanner, given = self.scanner, dict[str, int]()
        while scanner.sees(r"\d") and len(given) < 2:
            number = scanner.number("a count", 0, MAX_RING)
            wanted = "".join(letter for letter in "ec" if letter not in given)
            expected = verbatim(wanted) if given else "e or c"
            given[scanner.expect(f"[{wanted}]", expected)] = number
        edges = given.get("e", count - given.get("c", 0))
        return max(edges, 0) + given.get("c", max(count - edges, 0)), edges
