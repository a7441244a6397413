"""Rectangles of bits, cut and copied a byte column at a time so that Python never visits a tile."""

from typing import NamedTuple

Bytes = bytes | bytearray
_DIGITS = bytes.maketrans(b"01", b"\0\1")


def to_int(data: Bytes) -> int:
    return int.from_bytes(data, "little")


def split(data: Bytes, parts: int) -> list[int]:
    """Equal lengths of the data, each as an integer."""
    size = len(data) // parts
    return [to_int(data[start : start + size]) for start in range(0, len(data), size)]


def join(parts: list[int], size: int) -> bytes:
    return b"".join(part.to_bytes(size, "little") for part in parts)


def stripe(x: int, width: int, stride: int, rows: int) -> int:
    """The bits from x to x + width in every row."""
    return to_int(((1 << width) - 1 << x).to_bytes(stride, "little") * rows)


def unpack(data: Bytes, layers: int) -> bytes:
    """One byte for each bit of a layer, holding the number that the layers spell."""
    bits = 8 * len(data) // layers
    numbers = 0
    for weight, layer in enumerate(split(data, layers)):
        numbers |= int.from_bytes(f"{layer:b}".encode().translate(_DIGITS), "big") << weight
    return numbers.to_bytes(bits, "little")


class Bitmap(NamedTuple):
    """Rows of `stride` bytes, low bit first, whose cells start `offset` bits in."""

    data: Bytes
    stride: int
    width: int
    offset: int = 0

    @classmethod
    def of(cls, numbers: bytes, width: int, layer: int) -> "Bitmap":
        """One layer of rows that have a byte for each cell."""
        digits = numbers.translate(bytes(b"01"[number >> layer & 1] for number in range(256)))
        stride = -(-width // 8)
        rows = (digits[start : start + width] for start in range(0, len(digits), width))
        return cls(join([int(row[::-1], 2) for row in rows], stride), stride, width)

    @property
    def height(self) -> int:
        return len(self.data) // self.stride

    def columns(self, x: int, width: int, stride: int, offset: int) -> bytes:
        """The cells from x to x + width of every row, `offset` bits into rows of a new stride."""
        first, skip = divmod(self.offset + x, 8)
        shift = skip - offset
        needed = (skip + width + 7) // 8
        narrow = self._restride(first, min(needed, stride), stride)
        # The bits may straddle one more byte here than they do at their new offset.
        spill = self._restride(first + stride, 1, stride) if needed > stride else 0
        bits = narrow & stripe(skip, min(width, 8 * stride - skip), stride, self.height)
        bits = bits >> shift if shift >= 0 else bits << -shift
        if spill:
            spill &= stripe(0, skip + width - 8 * stride, stride, self.height)
            bits |= spill << 8 * stride - shift
        return bits.to_bytes(stride * self.height, "little")

    def _restride(self, first: int, count: int, stride: int) -> int:
        rows = bytearray(stride * self.height)
        for byte in range(count):
            rows[byte::stride] = self.data[first + byte :: self.stride]
        return to_int(rows)

    def upside_down(self) -> "Bitmap":
        starts = reversed(range(0, len(self.data), self.stride))
        return self._replace(data=b"".join(self.data[at : at + self.stride] for at in starts))
