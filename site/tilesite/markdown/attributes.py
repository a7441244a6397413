"""Pandoc's `{#name .class key=value}`, and the names that it may give."""

import re
import unicodedata

# mdit-py-plugins reads Djot's attributes, in which `width=50%` and `#fig:a.b` are mistakes.
ATTRIBUTE = re.compile(
    r"""#(?P<id>[^\s{}#"'<>&,;]++)|\.(?P<class>[A-Za-z][\w-]*+)|-(?=[\s}])"""
    r"""|(?P<key>[A-Za-z][\w.-]*+)=(?P<value>"[^"\n]*+"|'[^'\n]*+'|[^\s{}"']++)"""
)
ATTRIBUTES = re.compile(
    rf"\{{(?:\s*+(?:{re.sub(r'[?]P<[a-z]+>', '?:', ATTRIBUTE.pattern)}))++\s*\}}"
)


def read_attributes(text: str) -> dict[str, str]:
    """Classes are joined by spaces, as in HTML."""
    attributes, classes = {}, []
    for found in ATTRIBUTE.finditer(text):
        if found["id"]:
            attributes["id"] = found["id"]
        elif value := found["value"]:
            attributes[found["key"].lower()] = value[1:-1] if value[0] in "\"'" else value
        else:
            classes.append(found["class"] or "unnumbered")
    return attributes | ({"class": " ".join(classes)} if classes else {})


def unmarked(text: str) -> str:
    r"""With each letter's marks, such as Hindi's vowels, as letters: `\w` does not match them."""
    letters = [" "]
    for character in text:
        is_mark = unicodedata.category(character)[0] == "M" and letters[-1].isalpha()
        letters.append("a" if is_mark else character)
    return "".join(letters[1:])
