"""From a file's bytes to a Pattern. The format is told by content, never by name."""

import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from tilelife.errors import LimitError, PatternError, TilingError
from tilelife.patterns import rle
from tilelife.patterns.apgcode import APGCODE, read_apgcode
from tilelife.patterns.macrocell import read_macrocell
from tilelife.patterns.pattern import Pattern
from tilelife.patterns.pictorial import COORDINATES, PICTURE_ROW, read_life, read_plaintext
from tilelife.patterns.placing import place
from tilelife.patterns.sheet import MAX_BYTES, MAX_LINES, Sheet
from tilelife.resolver import DEFAULT, Resolver
from tilelife.spaces.grounds import names_a_patch
from tilelife.tilings import Tiling
from tilelife.tilings.names import catalogue_id
from tilelife.user_input import decoded

_OTHER_FILES = {
    "PK\x03\x04": "a zip archive. Unpack it, and open the pattern inside",
    "@RULE": "a rule table, not a pattern. Give it as the rule",
    "{\\rtf": "rich text. Save it as plain text",
    "<": "a web page. Copy the pattern out of it",
    "\ufffdPNG": "a picture, not a pattern",
    "GIF8": "a picture, not a pattern",
}
# What forums, mail and chat put around a pattern.
_WRAPPING = re.compile(r"(?im)^[ \t]*(?:>[> ]*|\[code\]|code: select all)|\[/code\]")
# A word after the opening fence names a language, unless it could be cells.
_FENCE = re.compile(r"(?m)(?:```|~~~)(?![bo]+\s)(?:[a-z]{2,}|RLE)(?=\s)|```|^~~~+|~~~$")
_TICKED_LINE = re.compile(r"(?m)^(?![ \t]*[#!]).*`")
_FINGERPRINT = re.compile(r"\s*#TILING\s+([0-9a-f]{8})\s*")
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u200e\u200f\u2060\xad\x1a")


def read_pattern(
    data: bytes | str,
    *,
    tiling: str | Tiling | None = None,
    rule: str | None = None,
    resolver: Resolver = DEFAULT,
) -> Pattern:
    """Reads RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode, gzipped or not.

    `tiling` is where to lay a file that names no tiling, or the user's own that it was drawn on.
    `rule` replaces the file's own.
    Each of the pattern's `warnings` is also issued as a UserWarning.
    """
    sheet, fingerprint = _sheet(_lines(data))
    own = _own_tiling(sheet, fingerprint, tiling, resolver)
    given = own or tiling
    pattern = place(sheet, given.id if isinstance(given, Tiling) else given, rule, own, resolver)
    for warning in sheet.warnings:
        warnings.warn(warning, stacklevel=2)
    return replace(pattern, warnings=tuple(sheet.warnings))


def glance(data: bytes) -> tuple[str, Sheet]:
    """A file's plain text, and what it says of itself, without expanding its cells."""
    lines = _lines(data)
    sheet, _ = _sheet(lines)
    # Asking for the first run counts the cells. Other faults can wait until the rule is known.
    with suppress(PatternError):
        next(iter(() if sheet.tree else sheet.runs), None)
    return "\n".join(lines), sheet


def _sheet(lines: list[str]) -> tuple[Sheet, str | None]:
    """And the fingerprint of the tiling, whose line is the same in every format."""
    for at, line in enumerate(lines):
        if "#T" in line and (found := _FINGERPRINT.fullmatch(line)):
            lines = [*lines[:at], "", *lines[at + 1 :]]
            return _reader_for(lines)(lines), found[1]
    return _reader_for(lines)(lines), None


def _own_tiling(
    sheet: Sheet, fingerprint: str | None, asked: str | Tiling | None, resolver: Resolver
) -> Tiling | None:
    """The user's own tiling that the pattern is on, if any. The sheet is given its id."""
    rule, _, id = (sheet.rule or "").partition("@")
    if (isinstance(asked, str) and names_a_patch(asked)) or "level" in sheet.extension:
        return None
    given = resolver.tiling(asked) if asked else None
    if given and given.k is None:
        resolver.remember(given)
    if not (id := id.strip()):
        return given if given and given.k is None else None
    if catalogue_id(id) or names_a_patch(id):
        return None
    try:
        own = resolver.drawn_on(id, fingerprint, given)
    except TilingError as error:
        raise sheet.rule_place.error(str(error), TilingError) from None
    sheet.rule = f"{rule}@{own.id}"
    return own


def _lines(data: bytes | str) -> list[str]:
    if isinstance(data, bytes) and data.startswith(b"\x1f\x8b"):
        data = _gunzip(data)
    if len(data) > MAX_BYTES:
        raise LimitError(f"The pattern's text is larger than the limit of {MAX_BYTES >> 20} MB.")
    # Only comments hold anything but ASCII, and old ones are in forgotten encodings.
    text = decoded(data, errors="replace")
    text = text if text.isascii() and "\x1a" not in text else text.translate(_INVISIBLE)
    if not text.strip():
        raise PatternError("The pattern is empty: there is no text in it.")
    for start, kind in _OTHER_FILES.items():
        if text.lstrip().startswith(start):
            raise PatternError(f"This is {kind}.")
    if "\0" in text:
        raise PatternError("This is a binary file, not a pattern.")
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"The pattern has more lines than the limit of {MAX_LINES:,}.")
    if "`" in text or "~~~" in text:
        text = _TICKED_LINE.sub(lambda line: line[0].replace("`", ""), _FENCE.sub("", text))
    if any(mark in text for mark in ">[:"):
        # Blanked, not removed, so that columns in messages stay true.
        text = _WRAPPING.sub(lambda wrapping: " " * len(wrapping.group()), text)
    return text.rstrip().split("\n")


def _gunzip(data: bytes) -> bytes:
    import gzip
    import io
    import zlib

    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise PatternError(f"The gzip file is damaged: {error}.") from None


def _reader_for(lines: list[str]) -> Callable[[list[str]], Sheet]:
    has_blocks = has_remarks = False
    for index, line in enumerate(lines):
        text = line.strip()
        if text.startswith("[M2]"):
            return read_macrocell
        if text.lower().startswith(("#mcell", "#mclife")):
            from tilelife.patterns.mcell import read_mcell

            return read_mcell
        if text.lower().startswith("#life 1.0"):
            return read_life
        has_blocks = has_blocks or re.match(r"#P(\s|$)", text) is not None
        has_remarks = has_remarks or text.startswith("!")
        if not text or text.startswith(("#", "!")):
            continue
        if APGCODE.match(text):
            return read_apgcode
        if rle.HEADER.match(text):
            break
        if COORDINATES.match(text):
            return read_life
        rest = "\n".join(row for row in lines[index:] if not row.lstrip().startswith(("#", "!")))
        starts_as_picture = text[0] in ".O*" and not re.match(r"O[\dbo]+!", text)
        is_rle = "$" in rest or "=" in rest or (not starts_as_picture and "!" in rest)
        if has_remarks and any(map(PICTURE_ROW.match, lines[index:])) and "$" not in lines[-1]:
            is_rle = is_rle and any(map(rle.HEADER.match, lines[index:]))
            return rle.read_rle if is_rle else read_plaintext
        if not is_rle and (PICTURE_ROW.match(text) or starts_as_picture):
            return read_life if has_blocks else read_plaintext
        break
    else:
        if any(line.strip().startswith("!") and line.strip() != "!" for line in lines):
            return read_plaintext
    return rle.read_rle
