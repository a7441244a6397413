"""Pandoc's `{#name .class key=value}`, and the names that it may give."""

import re
import unicodedata

# What letters carry, such as Hindi's vowels, which \w does not match. Later ones are emoji's.
MARKS = "".join(c for c in map(chr, range(0x300, 0xFE00)) if unicodedata.category(c)[0] == "M")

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
