"""The comments of HTML, Obsidian, CriticMarkup, LaTeX and other generators, in any text."""

import re

# How each opens and closes. A Mac turns two hyphens into a dash as they are typed.
KINDS = {
    r"<!(?=--|[–—])": r"(?:--!?|[–—])>",
    r"%%": r"%%",
    r"\{>>": r"<<\}",
    r"\{\{-? ?/\*": r"\*/ ?-?\}\}",
    r"\{/\*": r"\*/\}",
    r"\{%-? *comment *-?%\}": r"\{%-? *endcomment *-?%\}",
    r"\\begin\{comment\}": r"\\end\{comment\}",
    # The definition of a link that nothing uses, such as [//]: # (this).
    r"\[(?://|comment)\]: *(?:#|<>)(?=\s|$)": r"(?m:$)",
}
OPENING = re.compile("|".join(KINDS))
MAX_NESTING = 5
NESTED = re.compile(r"<!--|-->")


def comment_end(text: str, opening: re.Match[str]) -> int | None:
    start = text[opening.start() : opening.end() + 2]
    closing = next(closing for kind, closing in KINDS.items() if re.match(kind, start))
    found = re.compile(closing).search(text, opening.end())
    if not found:
        return None
    end = found.end()
    # A passage may be hidden along with the comments that it already had.
    depth = text.count("<!--", opening.end(), end) if opening[0] == "<!" else 0
    while 0 < depth < MAX_NESTING and (found := NESTED.search(text, found.end())):
        depth += 1 if found[0] == "<!--" else -1
        if not depth:
            return found.end()
    return end


def tidy_join(pieces: list[str]) -> str:
    """What stood around some comments, without the spaces that were only there for them."""
    kept = [pieces[0]]
    for piece in filter(None, pieces[1:]):
        if not kept[-1] or kept[-1][-1] in " \t":
            piece = piece.lstrip(" \t")
        if piece[:1] in tuple(".,;:?)]") and kept[-1].strip(" \t>-*+"):
            kept[-1] = kept[-1].rstrip(" \t")
        kept += [piece] * bool(piece)
    return "".join(kept)


def uncommented(text: str) -> str:
    """For a title or the like, which is plain text."""
    pieces, position = [], 0
    for found in OPENING.finditer(text):
        if found.start() >= position and (end := comment_end(text, found)):
            pieces.append(text[position : found.start()])
            position = end
    return tidy_join([*pieces, text[position:]]).strip() if pieces else text
