"""Random soups, made a plane at a time. A seed gives the same soup everywhere."""

from collections.abc import Iterator, Sequence
from random import Random

from tilelife.engine.lattice.bitmap import Bitmap
from tilelife.engine.lattice.circuit import Periods
from tilelife.engine.limits import MAX_TILES
from tilelife.errors import LimitError, PatternError

Glide = Sequence[tuple[int, int, int]]
"""For each slot, (a, b, image): the glide sends (i, j, slot) to (a + i, b - j, image)."""

_DENSITY_BITS = 16
_FEW_BYTES = 4096


def soup(
    density: float,
    seed: int,
    size: tuple[int, int] | None,
    states: int,
    slots: int,
    periods: Periods,
    glide: Glide | None,
) -> Iterator[tuple[int, int, int, Bitmap]]:
    """Bitmaps to lay down in order, each at (i, j, plane). The glide leaves them unchanged."""
    if size is None:
        if periods[0] is None or periods[1] is None:
            raise PatternError("a soup on an unbounded board needs a size")
        size = periods[0], periods[1]
    cover_width = periods[0] or 0
    if glide and 2 * size[0] >= cover_width:
        size = cover_width, size[1]
    # `size` cells about the origin, or the whole of each direction that wraps within that.
    (i, width), (j, height) = (
        (0, period) if period is not None and length >= period else (-(length // 2), length)
        for length, period in zip(size, periods, strict=True)
    )
    if width * height * slots > MAX_TILES:
        raise LimitError(
            f"a soup of {width:,} by {height:,} cells has {width * height * slots:,} tiles; "
            f"the limit is {MAX_TILES:,}"
        )
    random = Random(seed)
    stride = (width + 7) // 8
    for slot in range(slots):
        for layer, bits in enumerate(_layers(random, density, stride * height, states)):
            bitmap = Bitmap(bits.to_bytes(stride * height, "little"), stride, width)
            if glide is None:
                yield i, j, layer * slots + slot, bitmap
                continue
            a, b, image = glide[slot]
            if image == slot:
                bitmap = bitmap._replace(width=min(width, cover_width // 2))
            yield i, j, layer * slots + slot, bitmap
            yield a + i, b - (j + height - 1), layer * slots + image, bitmap.upside_down()


def _layers(random: Random, density: float, size: int, states: int) -> list[int]:
    """Each state in turn takes its share of the live tiles that are left."""
    left = _noise(random, density, size)
    layers = [0] * states.bit_length()
    for state in range(1, states + 1):
        taken = left & _noise(random, 1 / (states + 1 - state), size) if state < states else left
        left ^= taken
        layers = [bits | taken if state >> n & 1 else bits for n, bits in enumerate(layers)]
    return layers


def _noise(random: Random, density: float, size: int) -> int:
    """Each binary digit of the density, from the last, halves the chance of a 0 or of a 1."""
    chance = round(density * 2**_DENSITY_BITS)
    if chance == 2**_DENSITY_BITS:
        return (1 << 8 * size) - 1
    # The zeros that end it leave nothing, so their coins, of 32 bits each, are tossed at once.
    bits, zeros = 0, (chance & -chance or 2**_DENSITY_BITS).bit_length() - 1
    skipped = zeros if size < _FEW_BYTES else 0
    random.getrandbits(skipped * 32 * -(-size // 4))
    for digit in range(skipped, _DENSITY_BITS):
        coins = random.getrandbits(8 * size)
        bits = bits | coins if chance >> digit & 1 else bits & coins
    return bits
