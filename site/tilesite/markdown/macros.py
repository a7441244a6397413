"""LaTeX's macros, which hold from their definition to the end of the page.

Each formula is typeset alone, after just the definitions that it needs.
"""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from tilelife.errors import LimitError, TileLifeError

MAX_DEFINITIONS = 20_000

NAME = r"\\(?:[A-Za-z@]+|[^A-Za-z\s])"
COMMAND = re.compile(
    r"\\(?P<verb>(?:new|renew|provide)command|DeclareRobustCommand|DeclareMathOperator"
    rf"|DeclarePairedDelimiter)(?P<star>\*?)\s*(?:\{{\s*(?P<braced>{NAME})\s*\}}|(?P<bare>{NAME}))"
    r"\s*(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\[\]]*)\])?)?"
)
DEF = re.compile(rf"\\g?def\s*({NAME})([^{{}}\n]{{0,100}})(?=\{{)")
LET = re.compile(rf"\\let\s*({NAME})\s*=?\s*({NAME})")
ENVIRONMENT = re.compile(r"\\(?:re)?(newenvironment\s*\{([^{}]+)\}\s*(?:\[\d\])?)")
ARGUMENT = re.compile(rf"\s*({NAME}|[^\s}}])")
COMMENT = r"(?<!\d)%.*"
# Whatever may be a macro's name, a brace or a comment.
PIECE = re.compile(rf"\\begin\{{[^{{}}]+\}}|\\[A-Za-z@]+|\\.|[{{}}]|{COMMENT}")


class Definition(NamedTuple):
    name: str
    # As Temml reads it. Its own \newcommand refuses a name that it has, such as \R.
    latex: str
    stop: int


def definition_at(text: str, start: int, limit: int) -> Definition | None:
    if found := LET.match(text, start, limit):
        return Definition(found[1], f"{found[0]} ", found.end())
    if found := DEF.match(text, start, limit):
        bodies, stop = _arguments(text, found.end(), limit, 1)
        return (
            Definition(found[1], rf"\def{found[1]}{found[2]}{{{bodies[0]}}}", stop)
            if bodies
            else None
        )
    if found := ENVIRONMENT.match(text, start, limit):
        bodies, stop = _arguments(text, found.end(), limit, 2)
        latex = "\\" + text[found.start(1) : stop]
        return Definition(rf"\begin{{{found[2]}}}", latex, stop) if bodies else None
    if found := COMMAND.match(text, start, limit):
        name = found["braced"] or found["bare"]
        bodies, stop = _arguments(text, found.end(), limit, 1 + ("Paired" in found["verb"]))
        return Definition(name, _as_def(found, name, bodies), stop) if bodies else None
    return None


def _as_def(command: re.Match[str], name: str, bodies: list[str]) -> str:
    verb, body, inner = command["verb"], bodies[0], f"{name}@inner"
    parameters = "".join(f"#{n + 1}" for n in range(int(command["count"] or 0)))
    if verb == "DeclareMathOperator":
        return rf"\def{name}{{\operatorname{command['star']}{{{body}}}}}"
    if verb == "DeclarePairedDelimiter":
        fenced = rf"\def{inner}#1{{\left{body} #1\right{bodies[1]} }}"
        return rf"{fenced}\def{name}{{\@ifstar{inner}{inner}}}"
    if command["default"] is not None:
        choice = rf"\@ifnextchar[{{{inner}}}{{{inner}[{command['default']}]}}"
        return rf"\def{inner}[#1]{parameters[2:]}{{{body}}}\def{name}{{{choice}}}"
    if verb == "providecommand":
        return rf"\providecommand{name}[{command['count'] or 0}]{{{body}}}"
    return rf"\def{name}{parameters}{{{body}}}"


def _arguments(text: str, start: int, limit: int, wanted: int) -> tuple[list[str], int]:
    """Each is a group in braces or one symbol. There are none if any is unfinished."""
    arguments = []
    for _ in range(wanted):
        if not (found := ARGUMENT.match(text, start, limit)):
            return [], start
        argument, start = found[1], found.end()
        if argument == "{":
            closings = (piece for piece, depth in _pieces(text, start, limit) if depth < 0)
            if not (closing := next(closings, None)):
                return [], start
            argument, start = text[start : closing.start()], closing.end()
        arguments.append(argument)
    return arguments, start


def _pieces(text: str, start: int, limit: int) -> Iterator[tuple[re.Match[str], int]]:
    """Each with the depth in braces after it."""
    depth = 0
    for piece in PIECE.finditer(text, start, limit):
        depth += (piece[0] == "{") - (piece[0] == "}")
        yield piece, depth


def definitions_in(latex: str) -> Iterator[tuple[int, Definition]]:
    """Each with its start. One within braces ends with them, and is left to Temml."""
    done = 0
    for piece, depth in _pieces(latex, 0, len(latex)):
        start = piece.start()
        if depth == 0 and start >= done and (found := definition_at(latex, start, len(latex))):
            done = found.stop
            yield start, found


class Macros:
    def __init__(self) -> None:
        # By name: when it was defined, and how.
        self._known: dict[str, tuple[int, str]] = {}
        self._clock = count()

    def define(self, setting: str | list[str]) -> None:
        """Take in `macros` from site.toml or the front matter."""
        latex = setting if isinstance(setting, str) else "\n".join(setting)
        if rest := self._learn(latex)[1].strip("$ \n"):
            raise TileLifeError(
                f"macros may hold only definitions, and '{' '.join(rest[:40].split())}' is none. "
                r"Write each as '\newcommand{\R}{\mathbb{R}}', in single quotes."
            )

    def applied(self, latex: str) -> str:
        """The formula, made to stand alone. It is empty if it does nothing but define."""
        earlier = self._needed_by(latex)
        respelled, rest = self._learn(latex)
        return earlier + respelled if rest else ""

    def _learn(self, latex: str) -> tuple[str, str]:
        """The text with its definitions as Temml reads them, and without them."""
        respelled, rest, done = [], [], 0
        for start, (name, meaning, stop) in definitions_in(latex):
            respelled += [latex[done:start], meaning]
            rest.append(latex[done:start])
            done = stop
            if alias := LET.match(meaning):
                # It keeps what the other means now, whatever that comes to mean.
                meaning = self._needed_by(alias[2]) + meaning
            if not (meaning.startswith(r"\providecommand") and name in self._known):
                self._known[name] = next(self._clock), meaning
        left = re.sub(rf"(?<!\\){COMMENT}", "", "".join([*rest, latex[done:]])).strip()
        return "".join([*respelled, latex[done:]]), left

    def _needed_by(self, latex: str) -> str:
        needed: dict[str, tuple[int, str]] = {}
        waiting, length = [latex], 0
        while waiting:
            for name in PIECE.findall(waiting.pop()):
                if name in self._known and name not in needed:
                    needed[name] = self._known[name]
                    waiting.append(needed[name][1])
                    length += len(waiting[-1])
            if length > MAX_DEFINITIONS:
                raise LimitError(f"A formula's macros may have {MAX_DEFINITIONS:,} characters.")
        return "".join(meaning for _, meaning in sorted(needed.values()))
