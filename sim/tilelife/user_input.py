"""Text as people save it, and numbers and keywords as they type them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from math import isfinite
from operator import index
from typing import SupportsIndex, TypeVar, cast

from tilelife.errors import LimitError, TileLifeError

MAX_GENERATION = 10**80

T = TypeVar("T")


def decoded(data: bytes | bytearray | str, errors: str = "strict") -> str:
    """Where users' files, in UTF-8 or UTF-16, become text, with one kind of line end."""
    from json import detect_encoding

    text = data if isinstance(data, str) else data.decode(detect_encoding(data), errors)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def whole_number(text: str) -> int | None:
    """It may have a sign, and commas between its thousands."""
    if re.fullmatch(r"[-+]?(\d{1,18}|\d{1,3}(,\d{3}){1,5})", text):
        return int(text.replace(",", ""))
    return None


def generations_in(text: str) -> int:
    """A count from 0, which may be written 1,000,000 or 1 000 000, 1.5e9, 10^9 or 2**40."""
    typed = text.strip().removeprefix("+").strip()
    number = None
    if re.fullmatch(r"[0-9]{1,99}|[0-9]{1,3}([,_\s][0-9]{3}){1,32}", typed):
        number = int(re.sub(r"[,_\s]", "", typed))
    elif found := re.fullmatch(r"([0-9]{1,20})\s*(?:\^|\*\*)\s*([0-9]{1,4})", typed):
        number = int(found[1]) ** int(found[2])
    elif found := re.fullmatch(r"([0-9]{1,20})(?:\.([0-9]{1,20}))?[eE]\+?([0-9]{1,4})", typed):
        decimals = found[2] or ""
        whole, rest = divmod(int(found[1] + decimals) * 10 ** int(found[3]), 10 ** len(decimals))
        number = None if rest else whole
    if number is None:
        raise TileLifeError(
            "The generation must be a whole number from 0, as 1103, 1e9 or 2^40, "
            f"not {text[:40]!r}."
        )
    if number > MAX_GENERATION:
        raise LimitError(f"The generation {typed[:40]} is beyond the limit of 10^80.")
    return number


def keyword(text: str) -> str:
    """One spelling for Per shape and per_shape, and for normalised and normalized."""
    return re.sub(r"[\s_]+", "-", text.strip().lower()).replace("normalised", "normalized")


def name_key(name: str) -> str:
    """A name without the case, spaces and punctuation that people vary."""
    return "".join(filter(str.isalnum, name.lower().replace("&", "and")))


def plain(value: T) -> T:
    """A NumPy number or array as Python's own, whose integers cannot overflow."""
    return cast(T, value.tolist()) if hasattr(value, "tolist") else value


def finite(value: float, what: str) -> float:
    with suppress(TypeError, OverflowError):
        if isfinite(value := plain(value)):
            return value
    raise TileLifeError(f"{what} must be a finite number, not {value!r:.40}")


def whole_pair(value: Iterable[SupportsIndex], what: str) -> tuple[int, int]:
    try:
        first, second = map(index, value)
    except (TypeError, ValueError):
        raise TileLifeError(f"{what} must be two whole numbers, not {value!r:.40}") from None
    return first, second


def whole(value: SupportsIndex, what: str) -> int:
    try:
        return index(plain(value))
    except TypeError:
        raise TileLifeError(f"{what} must be a whole number, not {value!r}") from None
