"""Reads Boolean expressions, spelled as in Python. Nothing recurses, so any nesting will do."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from tilelife.errors import LimitError, TileLifeError

MAX_CHARACTERS = 100_000
CONSTANTS = {"0": False, "1": True, "False": False, "True": True}
BINDING = {"|": 1, "^": 2, "&": 3, "~": 4}

# Accents may come as marks of their own, which \w leaves out.
_TOKEN = re.compile(r"[\w\u0300-\u036f]+|&&|\|\||[!=]=|\S")
_MEANT = {
    "~": "not ! ¬ - − ˜ ∼ \uff5e",
    "&": "and && * · ⋅ × . ∧",
    "|": "or || \u2228 ¦",
    "^": "xor != ⊕ ⊻ ˆ ≠",
}
_NAMES = {"~": "NOT", "&": "AND", "|": "OR", "^": "exclusive OR"}
_ADVICE = {
    **{
        typed: f"write {ours} for {_NAMES[ours]}"
        for ours, spellings in _MEANT.items()
        for typed in spellings.split()
    },
    "+": "write | for OR, or ^ for exclusive OR",
    "=": "outputs have no names, so give only what follows it",
    ",": "give each expression as an argument of its own",
    ";": "give each expression as an argument of its own",
    "nand": "write ~(a & b) for NAND",
    "nor": "write ~(a | b) for NOR",
    **dict.fromkeys(("xnor", "=="), "write ~(a ^ b) for equality"),
    **dict.fromkeys("[]{}", "brackets are round, and a numbered input is written as a0"),
    **dict.fromkeys("'\u2019", "write ~ before a name for NOT, and leave out any quotes"),
}


class ExpressionError(TileLifeError):
    """An expression that cannot be read."""


def postfix(text: str, title: str = "The expression") -> list[str]:
    """Names, constants and operators, with each operator after its operands."""
    if len(text) > MAX_CHARACTERS:
        raise LimitError(
            f"{title} has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}."
        )

    def mistake(column: int, cause: str) -> ExpressionError:
        return ExpressionError(f"{title}, column {column}: {cause}.\n{_pointer(text, column)}")

    done: list[str] = []
    waiting: list[tuple[str, int]] = []
    last, wants_value = "", True
    for token, column in _tokens(text):
        if cause := _fault(token, last, wants_value):
            raise mistake(column, cause)
        if token in ("(", "~"):
            waiting.append((token, column))
        elif wants_value:
            done.append(token)
        else:
            while waiting and BINDING.get(waiting[-1][0], 0) >= BINDING.get(token, 1):
                done.append(waiting.pop()[0])
            if token in BINDING:
                waiting.append((token, column))
            elif token == ")" and not waiting:
                raise mistake(column, "this ) closes no bracket")
            elif token == ")":
                waiting.pop()
            elif waiting:
                raise mistake(waiting[-1][1], "this ( is never closed")
        last, wants_value = token, token in ("(", *BINDING)
    return done


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    """Each with its column. The last is empty."""
    for found in _TOKEN.finditer(text):
        yield normalize("NFC", found[0]), found.start() + 1
    yield "", len(text.rstrip()) + 1


def _fault(token: str, last: str, wants_value: bool) -> str | None:
    """Why the token cannot come after the last one."""
    if advice := _ADVICE.get(token.lower()):
        return f"`{token}` is not an operator here: {advice}"
    if token in ("true", "false", "TRUE", "FALSE"):
        return f"write {token.title()} for the constant, or give the input another name"
    is_value = token.isidentifier() or token in CONSTANTS
    if not is_value and token not in ("", "(", ")", *BINDING):
        if token[0].isdecimal():
            return "a name starts with a letter, and the only numbers are 0 and 1"
        return f"{token!r} is neither a name nor one of ~ & ^ | ( )"
    if (is_value or token in ("(", "~")) == wants_value:
        return None
    if not wants_value:
        return "one of & ^ | is missing before this"
    if last:
        return f"a name is missing after the {last}"
    if token:
        return f"a name is missing before the {token}. Put each whole expression in quotes"
    return "it is empty. Try 'a & ~b'"


def _pointer(text: str, column: int) -> str:
    """The text near a column, over a mark."""
    start = max(column - 40, 0)
    shown = "".join(it if it.isprintable() else " " for it in text[start : start + 70])
    return f"  {shown}\n  {'^':>{column - start}}"
