"""Sentences that a page can translate. They are English text, and remember how they were made."""

import re
from typing import TypedDict

HOLE = re.compile(r"\{(\w+)([!:][^{}]*)?\}")


class Template(TypedDict):
    """Its holes take `values` as they stand, and `words` and numbers once they are translated."""

    text: str
    values: dict[str, str]
    words: "dict[str, str | Template]"


Wording = str | Template


class Message(str):
    """`Message("{rule!s} lacks {what}", rule, "a grid")` gives each hole the next value.

    A string is taken for English words, unless its hole has `!s` or `!r`. So a mark that is
    forgotten costs the sentence its translation, and never leaves English inside one.
    """

    wording: Wording

    def __new__(cls, template: str, *given: object) -> "Message":
        values: dict[str, str] = {}
        words: dict[str, Wording] = {}
        texts, holes = {}, dict(HOLE.findall(template) if given else ())
        for (name, form), value in zip(holes.items(), given, strict=True):
            text = texts[name] = f"{{0{form}}}".format(value)
            if isinstance(value, str) and not form.startswith("!"):
                words[name] = wording_of(value)
            elif isinstance(value, int | float) and "e" not in text:
                words[name] = text
            else:
                values[name] = text
        english = HOLE.sub(lambda hole: texts[hole[1]], template) if given else template
        self = super().__new__(cls, english)
        if given:
            self.wording = {"text": HOLE.sub(r"{\1}", template), "values": values, "words": words}
        else:
            self.wording = wording_of(template)
        return self


def wording_of(text: str) -> Wording:
    """As JSON, for a page."""
    return text.wording if isinstance(text, Message) else text


def verbatim(text: str) -> Message:
    """For a hole that at other times takes words."""
    return Message("{text!s}", text)


def joined(texts: list[str], pair: str) -> str:
    """`pair` has two holes, as "{first} or {last}" has."""
    *others, whole = texts
    for text in reversed(others):
        whole = Message(pair, text, whole)
    return whole
