"""Checks a certificate that a glider flies for ever: python check_certificate.py FILE...

THEOREM. A certificate gives a tiling, a rule and a list of situations. A situation is some tiles
with their states, all other tiles being empty. If the certificate passes, then wherever one of
its situations lies in a legal tiling, turned by any angle, the pattern never dies, never has more
live tiles than the largest situation, and leaves every bounded region for good.

ARGUMENT. A tiling is legal if each finite piece of it lies in a supertile of the substitution.
1. `coronas` lists clusters of supertiles, each about a centre. Cut any of them into parts, and
   each part of its centre has a listed cluster about it. Every sort of supertile is a centre. So,
   by induction, in a legal tiling every supertile of every level has a listed cluster about it.
2. Fix a level, and cut each cluster down to tiles: that is a `Plat`, and its centre is its core.
   Every tile of a legal tiling lies as some tile of a core does. If a question needs a tile
   beyond a plat's rim, nothing is concluded, and that situation starts again a level higher.
3. `Proof.check_on` finds every place in a core where a situation lies, and steps the rule there.
   Empty ground must stay empty, so only live tiles and their neighbours can change. The result
   must be a listed situation again. By induction, the pattern is in a listed one for ever.
4. A situation's progress is its `lead`, plus a linear form, the `heading`, of its origin's place.
   Every step must raise that integer. So no situation comes twice in one place, and a bounded
   region has only finitely many places.

TAKEN ON TRUST: Python; that the four tables below make the tilings of those names; and that no
two tiles of a supertile overlap. Nothing in a certificate is trusted. There is no floating point.
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, repeat
from operator import mul
from pathlib import Path
from typing import NamedTuple, TypeVar

# The point a + bζ + cζ² + dζ³ is held as an integer, with BASE for ζ, modulo ζ's polynomial. That
# is one to one while a, b, c and d are below BASE / 2, and no number here comes near.
BASE = 10**12 + 39
MAX_CHARACTERS, MAX_SITUATIONS, MAX_CORE = 3_000_000, 20_000, 1_200

Tile = tuple[int, int, int]  # Its shape, its turn, and the place of its first corner.
Supertile = tuple[str, int, tuple[int, ...]]  # Its sort, its turn, and its place at each level.
Corona = tuple[str, frozenset[Supertile]]  # Its centre, of this sort, lies unturned at the origin.
States = dict[Tile, int]
# From a tile's state, its neighbours' states in order, and which of those share an edge.
NextState = Callable[[int, tuple[int, ...], tuple[bool, ...]], int]
K = TypeVar("K")
V = TypeVar("V")


class CertificateError(ValueError):
    """The certificate proves nothing."""


class BeyondRimError(Exception):
    """A plat is too small to answer."""


def need(condition: object, otherwise: str) -> None:
    if not condition:
        raise CertificateError(otherwise)


def shifted(tiles: Iterable[Tile], by: int) -> list[Tile]:
    return [(shape, turn, place + by) for shape, turn, place in tiles]


class Hierarchy:
    """A substitution. A place changes from level to level, but always by one linear recurrence,
    so two places that agree at the first few levels agree at all of them."""

    held: dict[str, list[Tile]]  # Each sort's tiles at level 0.
    parts: dict[str, list[Supertile]]
    recurrence: list[int]

    def __init__(self, name: str) -> None:
        self.turns = 10 if name.startswith("penrose") else 12
        polynomial = (1, -1, 1, -1, 1) if self.turns == 10 else (1, 0, -1, 0, 1)
        self.modulus = sum(c * BASE**power for power, c in enumerate(polynomial))
        self.z = [self.reduced(BASE**turn) for turn in range(self.turns)]
        walks = [list(accumulate(sides[:-1], initial=0)) for sides in TILINGS[name](self, self.z)]
        self.outlines = [[[self.reduced(c * z) for c in walk] for z in self.z] for walk in walks]
        self.contents = cache(self._contents)

    def reduced(self, point: int) -> int:
        return (point + self.modulus // 2) % self.modulus - self.modulus // 2

    def turned(self, tile: Tile, turn: int) -> Tile:
        return tile[0], (tile[1] + turn) % self.turns, self.reduced(tile[2] * self.z[turn])

    def corners(self, tile: Tile) -> list[int]:
        return [tile[2] + corner for corner in self.outlines[tile[0]][tile[1]]]

    def moved(self, whole: Supertile, turn: int, by: Iterable[int]) -> Supertile:
        places = (self.reduced(a * self.z[turn] + b) for a, b in zip(whole[2], by, strict=True))
        return whole[0], (whole[1] + turn) % self.turns, tuple(places)

    def later(self, places: tuple[int, ...]) -> tuple[int, ...]:
        return *places[1:], self.reduced(sum(map(mul, self.recurrence, places)))

    def cut(self, wholes: Iterable[Supertile]) -> list[Supertile]:
        return [self.moved(p, t, self.later(at)) for k, t, at in wholes for p in self.parts[k]]

    def home(self, sort: str, turn: int = 0) -> list[Supertile]:
        return [(sort, turn, (0,) * len(self.recurrence))]

    def tiles(self, wholes: Iterable[Supertile], level: int) -> list[Tile]:
        tiles = []
        for sort, turn, places in wholes:
            for _ in range(level):
                places = self.later(places)
            tiles += shifted(self.contents(sort, turn, level), places[0])
        return tiles

    def _contents(self, sort: str, turn: int, level: int) -> list[Tile]:
        if level:
            return self.tiles(self.cut(self.home(sort, turn)), level - 1)
        return [self.turned(tile, turn) for tile in self.held[sort]]


# The tables. Each fills in a hierarchy, and gives its shapes' sides, anticlockwise. z[k] is ζ^k.
# fmt: off
def rhombs(h: Hierarchy, z: list[int]) -> list[list[int]]:
    phi = z[1] + z[9]  # A Penrose tile is a part of the larger one that holds its upper half.
    h.recurrence, h.held = [phi], {"thick": [(0, 0, 0)], "thin": [(1, 0, 0)]}
    h.parts = {"thick": [("thick", 4, (phi + 1,)), ("thick", 5, (phi,)), ("thin", 9, (z[9],))],
               "thin": [("thick", 3, (1,)), ("thin", 7, ((phi - 1) * z[2],))]}
    return [[z[-k], z[k], -z[-k], -z[k]] for k in (1, 2)]

def kites(h: Hierarchy, z: list[int]) -> list[list[int]]:
    phi = z[1] + z[9]
    h.recurrence, h.held = [phi], {"kite": [(0, 0, 0)], "dart": [(1, 0, 0)]}
    upper, lower = (phi * phi * z[1],), (phi * phi * z[9],)
    h.parts = {"kite": [("kite", 7, upper), ("kite", 3, lower), ("dart", 9, (0,))],
               "dart": [("kite", 0, (0,)), ("dart", 6, upper)]}
    return [[phi * z[9], z[k], z[5 - k], phi * z[6]] for k in (2, 3)]

def hats(h: Hierarchy, z: list[int]) -> list[list[int]]:
    x, y = 2, 2 * z[2]  # A part's row ends with its places at levels 0 and 1, in steps of these.
    pair = [(0, 0, x + y), (0, 10, 2*y - x)]
    four = [(0, 8, 2*y - 4*x), (0, 8, 2*y - x), (0, 4, 3*y - 3*x), (1, 4, y - 2*x)]
    h.recurrence, h.held = [-1, 3], {"H": four, "T": [(0, 0, -2*y)], "P": pair, "F": pair}
    p = [("F", 10, -4, 3, -11, 8), ("H", 2, 1, 5, 2, 13), ("P", 2, 3, 1, 8, 3),
         ("H", 4, 4, 5, 11, 12), ("F", 4, 8, 3, 21, 8)]
    rows = {"P": p, "F": [*p, ("F", 0, 6, -2, 16, -6)], "T": [("H", 4, 0, 0, 0, 0)], "H": [
        ("H", 0, -6, 2, -16, 6), ("H", 0, -1, 1, -4, 3), ("H", 8, -10, 7, -25, 18),
        ("P", 8, -12, 11, -31, 28), ("P", 0, -8, 0, -20, 0), ("P", 10, -5, 6, -13, 15),
        ("F", 8, -13, 7, -34, 19), ("F", 0, -3, -1, -8, -3), ("F", 4, -5, 9, -12, 23),
        ("T", 6, -6, 3, -17, 10)]}
    h.parts = {k: [(n, t, (a*x + b*y, c*x + d*y)) for n, t, a, b, c, d in rows[k]] for k in rows}
    plain = [7, 10, 0, 0, 2, 11, 1, 4, 6, 3, 5, 8, 6, 9]
    both = plain, [(6 - k) % 12 for k in reversed(plain)]
    return [[z[k - 1] + z[k - 11] if k % 2 else z[k] for k in sides] for sides in both]

def spectres(h: Hierarchy, z: list[int]) -> list[list[int]]:
    # Chains of eight, laid by key points. Odd levels mirror even ones, so have sorts of their own.
    sides = [z[k] for k in (0, 10, 1, 3, 0, 2, 5, 7, 4, 6, 6, 8, 11, 9)]
    chain = (2, 1, 3), (2, 0, 2), (4, 1, 3), (6, 1, 3), (6, 0, 2), (8, 1, 3), (4, 3, 3)
    keys, levels = [sum(sides[:corner]) for corner in (3, 5, 7, 11)], list[list[int]]()
    for hand in (1, -1) * 3:
        laid, at = [keys], [0]
        for turn, own, before in chain:
            at.append(laid[-1][before] - keys[own] * z[hand * turn])
            laid.append([h.reduced(key * z[hand * turn] + at[-1]) for key in keys])
        keys, levels = [laid[6][2], laid[5][1], laid[3][2], laid[0][1]], [*levels, at]
    h.recurrence, h.parts = [1, 0, -9, 0, 9, 0], {}
    h.held = {"S0": [(0, 0, 0)], "M0": [(0, 0, 0), (1, 1, sum(sides[:8]))], "S1": [], "M1": []}
    for odd, hand in (0, 1), (1, -1):
        places = [tuple(at[k] * (n % 2 == odd) for n, at in enumerate(levels)) for k in range(8)]
        turns = [0, *(hand * link[0] for link in chain)]
        links = [(f"{sort}{odd}", turns[k], places[k]) for k, sort in enumerate("SSSSSSSM")]
        h.parts |= {f"S{1 - odd}": links, f"M{1 - odd}": links[:2] + links[3:]}
    return [sides, sides]
# fmt: on


TILINGS = {"penrose-rhomb": rhombs, "penrose-kite-dart": kites, "hat": hats, "spectre": spectres}


@cache
def coronas(name: str) -> tuple[Hierarchy, list[Corona]]:
    h = Hierarchy(name)

    def about(centres: list[Supertile], among: list[Supertile]) -> Iterator[Corona]:
        # The argument holds whichever supertiles are kept. Two rings of them serve well.
        laid = {w: h.tiles([w], 0) or h.tiles([w], 1) for w in among}
        points = {w: {point for tile in laid[w] for point in h.corners(tile)} for w in among}
        for sort, turn, places in centres:
            near = [(sort, turn, places)]
            for _ in range(2):
                reached = set().union(*(points[w] for w in near))
                near = [w for w in among if not reached.isdisjoint(points[w])]
            back = [-place * h.z[-turn] for place in places]
            yield sort, frozenset(h.moved(w, -turn, back) for w in near)

    seed = h.home(min(h.parts))
    while len(seed) < 150:
        seed = h.cut(seed)
    found = [max(about(seed[::10], seed), key=lambda corona: len(corona[1]))]
    for sort, cluster in found:  # The list grows, until it is closed.
        found += (c for c in about(h.cut(h.home(sort)), h.cut(cluster)) if c not in found)
    need({sort for sort, _ in found} == set(h.parts), "Some sort of supertile is never a centre.")
    return h, found


class Plat:
    """A piece of a legal tiling, which knows where its own rim is."""

    def __init__(self, h: Hierarchy, tiles: Iterable[Tile], by_corner: bool) -> None:
        self.corners, self.tiles, self.by_corner = h.corners, set(tiles), by_corner
        self.meeting: dict[int, list[Tile]] = defaultdict(list)
        for tile in self.tiles:
            for corner in self.corners(tile):
                self.meeting[corner].append(tile)
        self.fan, self.ring, self.lacks = cache(self._fan), cache(self._ring), cache(self._lacks)

    def _fan(self, point: int) -> dict[Tile, Tile]:
        """For each tile at a point, the next one anticlockwise. Empty, if they leave a gap."""
        leaving, arriving = {}, {}
        for tile in self.meeting.get(point, []):
            k = (corners := self.corners(tile)).index(point)
            leaving[corners[(k + 1) % len(corners)]] = arriving[corners[k - 1]] = tile
        is_closed = leaving.keys() == arriving.keys()
        return {arriving[side]: leaving[side] for side in leaving if is_closed}

    def _ring(self, tile: Tile) -> dict[Tile, bool]:
        """All of its neighbours, anticlockwise, each with whether they share an edge."""
        ring: dict[Tile, bool] = {}
        for fan in map(self.fan, self.corners(tile)):
            if not fan:
                raise BeyondRimError
            ring[other := fan[tile]] = True
            while (other := fan[other]) != tile:
                ring.setdefault(other, False)
        return {other: by_edge for other, by_edge in ring.items() if by_edge or self.by_corner}

    def _lacks(self, tile: Tile) -> bool:
        """A tile is ruled out only if others already surround one of its corners."""
        return tile not in self.tiles and any(map(self.fan, self.corners(tile)))

    def has(self, tiles: Sequence[Tile], by: int) -> bool:
        if any(self.lacks((shape, turn, place + by)) for shape, turn, place in tiles):
            return False
        if not self.tiles.issuperset(shifted(tiles, by)):
            raise BeyondRimError
        return True

    def step(self, live: States, rule: NextState, tiles: Iterable[Tile]) -> States:
        """The next states of these tiles, leaving out the empty ones."""
        after = {}
        for tile in tiles:
            around = tuple(map(live.get, ring := self.ring(tile), repeat(0)))
            after[tile] = rule(live.get(tile, 0), around, tuple(ring.values()))
        return {tile: state for tile, state in after.items() if state}


def read_rule(text: str) -> NextState:
    """Rows, of which the first that matches wins. Or births and survivals, by count and case."""
    row = r"(any|\d\d?)((?:,n\d\d?(?:[<>]=?|=)\d\d?)*)->(\d\d?)"
    if re.fullmatch(f"{row}(;{row})*", text, re.ASCII):

        def by_rows(own: int, around: tuple[int, ...], _: tuple[bool, ...]) -> int:
            for state, conditions, result in re.findall(row, text):
                asked = re.findall(r"n(\d+)(\D+)(\d+)", conditions)
                spare = [(around.count(int(k)) - int(n), signs) for k, signs, n in asked]
                is_met = all("<=>"[(n >= 0) + (n > 0)] in signs for n, signs in spare)
                if is_met and (state == "any" or int(state) == own):
                    return int(result)
            return 0

        return cache(by_rows)
    term = r"([0-9])(?:(-?)\(((?:[0-9]e|[ecxo]+)(?:,[0-9]e|,[ecxo]+)*)\))?"
    parts = re.fullmatch(r"B([^/]*)/S([^/]*)(?:/C([3-9]))?", text)
    if not parts or any(re.sub(term, "", half) for half in parts.group(1, 2)):
        raise CertificateError("The rule is neither rows of conditions, nor B/S with brackets.")
    terms = [unique((int(t[0]), t[1:]) for t in re.findall(term, parts[k])) for k in (1, 2)]

    def by_cases(own: int, around: tuple[int, ...], edges: tuple[bool, ...]) -> int:
        word = "".join("oxce"[2 * (n == 1) + e] for n, e in zip(around, edges, strict=True))
        names = {way[k:] + way[:k] for way in (word, word[::-1]) for k in range(len(word))}
        if own < 2 and around.count(1) in terms[own]:
            minus, listed = terms[own][around.count(1)]
            split, cases = f"{word.count('e')}e", set(listed.split(","))
            if bool(minus or not listed) ^ (split in cases) ^ bool(names & cases):
                return 1
        return own + 1 if 0 < own < int(parts[3] or 2) - 1 else 0

    return cache(by_cases)


def unique(pairs: Iterable[tuple[K, V]]) -> dict[K, V]:
    found = dict(listed := list(pairs))
    need(len(found) == len(listed), "A key, a count or a tile is given twice.")
    return found


def field(record: object, key: str, kind: type[V]) -> V:
    if isinstance(record, dict) and isinstance(value := record.get(key), kind):
        return value
    raise CertificateError(f"The field {key!r} is missing, or is not of type {kind.__name__}.")


def integers(row: object, length: int, low: int, high: int) -> list[int]:
    good = [n for n in row if type(n) is int and low <= n <= high] if type(row) is list else []
    need(good == row and len(good) == length, f"Not {length} of {low} to {high}: {row!r:.40}")
    return good


class Claim(NamedTuple):
    """A situation in one of its turns. Its first tiles are the live ones."""

    number: int
    turn: int
    tiles: list[Tile]
    live: States
    lead: int


class Proof:
    def __init__(self, given: object, h: Hierarchy) -> None:
        self.h, self.rule = h, read_rule(field(given, "rule", str).replace(" ", ""))
        self.heading = integers(field(given, "heading", list), 4, -(10**9), 10**9)
        rows = [integers(row, 6, -1000, 1000) for row in field(given, "tiles", list)]
        need(all(row[0] in (0, 1) and 0 <= row[1] < h.turns for row in rows), "No such tile.")
        tiles = [(shape, turn, sum(map(mul, place, h.z))) for shape, turn, *place in rows]
        self.situations = field(given, "situations", list)
        need(0 < len(self.situations) <= MAX_SITUATIONS, f"List 1 to {MAX_SITUATIONS} situations.")
        self.seen: set[int] = set()
        # For speed, claims are filed by their first tile's kind and their second tile's place,
        # and again by their turn and their live tiles.
        self.starts: dict[tuple[int, int], dict[Tile, list[Claim]]] = defaultdict(dict)
        self.ends: dict[object, list[Claim]] = defaultdict(list)
        for number, situation in enumerate(self.situations):
            pairs = [integers(pair, 2, 0, 10**9) for pair in field(situation, "live", list)]
            need(pairs and all(n for _, n in pairs), f"Situation {number} needs live tiles.")
            order = [k for k, _ in pairs] + field(situation, "empty", list)
            ground = unique((tiles[k], k) for k in integers(order, len(order), 0, len(tiles) - 1))
            [lead] = integers([field(situation, "lead", int)], 1, -(10**9), 10**9)
            for turn in range(h.turns):
                laid = [h.turned(tile, turn) for tile in ground]
                claim = Claim(
                    number, turn, laid, {laid[k]: p[1] for k, p in enumerate(pairs)}, lead
                )
                second = shifted(laid[:2], -laid[0][2])[-1]
                self.starts[laid[0][:2]].setdefault(second, []).append(claim)
                self.ends[turn, form(claim.live)].append(claim)

    def progress(self, claim: Claim, origin: int) -> int:
        origin, total = self.h.reduced(origin * self.h.z[-claim.turn]), claim.lead
        for weight in self.heading:
            origin, digit = divmod(origin + BASE // 2, BASE)
            total += weight * (digit - BASE // 2)
        return total

    def check_on(self, plat: Plat, core: list[Tile], asked: set[int], left: set[int]) -> None:
        """Adds to `left` each of the situations asked about that this plat cannot settle."""
        need(not plat.step({}, self.rule, core), "The rule gives birth from nothing.")
        for shape, turn, place in core:
            for second, claims in self.starts[shape, turn].items():
                for claim in [] if plat.lacks((*second[:2], second[2] + place)) else claims:
                    if claim.number in asked and claim.number not in left:
                        try:
                            self.check_step(plat, claim, place - claim.tiles[0][2])
                        except BeyondRimError:
                            left.add(claim.number)

    def check_step(self, plat: Plat, claim: Claim, origin: int) -> None:
        if not plat.has(claim.tiles, origin):
            return
        self.seen.add(claim.number)
        live = dict(zip(shifted(claim.live, origin), claim.live.values(), strict=True))
        after = plat.step(live, self.rule, set(live).union(*map(plat.ring, live)))
        need(after, f"Situation {claim.number} can die.")
        listed = self.ends.get((claim.turn, form(after)), [])
        placed = ((c, min(after)[2] - min(c.live)[2]) for c in listed)
        gains = [self.progress(c, at) for c, at in placed if plat.has(c.tiles, at)]
        need(gains, f"Situation {claim.number} can lead to one that is not listed.")
        need(max(gains) > self.progress(claim, origin), f"Situation {claim.number} can stall.")


def form(live: States) -> frozenset[tuple[Tile, int]]:
    """The same wherever the tiles are shifted."""
    return frozenset(zip(shifted(live, -min(live)[2]), live.values(), strict=True))


def check(text: str) -> str:
    """The theorem that a certificate proves, in a sentence. Otherwise raises CertificateError."""
    need(len(text) <= MAX_CHARACTERS, f"A certificate may have {MAX_CHARACTERS:,} characters.")
    try:
        given = json.loads(text, object_pairs_hook=unique)
    except (ValueError, RecursionError) as error:
        raise CertificateError(f"This is not a certificate's JSON: {error}") from None
    need(field(given, "format", str) == "tilelife-certificate", "This is not a certificate.")
    need(field(given, "version", int) == 1, "This checker reads only version 1.")
    need((by := given.get("neighbours", "corner")) in ("corner", "edge"), "No such neighbours.")
    need((name := field(given, "tiling", str)) in TILINGS, f"Choose from {', '.join(TILINGS)}.")
    h, clusters = coronas(name)
    proof = Proof(given, h)
    asked, level = set(range(len(proof.situations))), 0
    while asked:
        left: set[int] = set()
        for sort, cluster in clusters:
            core = h.tiles(h.home(sort), level)
            need(len(core) <= MAX_CORE, f"Situation {min(asked)} is too wide, or is in pieces.")
            if left != asked:
                proof.check_on(Plat(h, h.tiles(cluster, level), by == "corner"), core, asked, left)
        asked, level = left, level + 1
    need(len(proof.seen) == len(proof.situations), "Some situation lies nowhere in a legal tiling.")
    most = max(len(situation["live"]) for situation in proof.situations)
    return (
        f"On every legal {name} tiling, a pattern in any of these {len(proof.seen):,} situations "
        f"flies for ever under the stated rule, by {by}, with at most {most} live tiles."
    )


if __name__ == "__main__":
    for path in sys.argv[1:] or sys.exit("Give the certificates to check."):
        try:
            print(f"{path}: {check(Path(path).read_text(encoding='utf-8-sig'))}")
        except (ValueError, OSError) as error:
            sys.exit(f"{path} is refused. {error}")
