"""Mirek Wójtowicz's MCell files. #GAME names a family of rules, and #L lines hold the cells."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from tilelife.errors import Position, RuleError
from tilelife.patterns import rle
from tilelife.patterns.sheet import Run, Sheet, whole_number
from tilelife.rules.priority import MAX_STATES
from tilelife.user_input import name_key

_KEYWORD = re.compile(r"\s*#([A-Za-z]*) ?")
# States from 25 on begin with a to j, where RLE has p to y.
_AS_RLE = str.maketrans("abcdefghij", "pqrstuvwxy")
_GAMES = ("Life", "Generations", "Larger than Life", "Vote for Life", "Rules table")
_COUNTS = 10
# Life with a trace: odd states are counted, and a tile that dies goes to state 2.
_HISTORICAL_LIFE = [1, 0, 1, 0, 0, 0, 1, *[0] * 6, 2, 2, 1, 1, *[2] * 5, 0, 2, 2, 2, 1, *[2] * 5]


def read_mcell(lines: list[str]) -> Sheet:
    sheet, body = Sheet(origin=(0, 0)), []
    said: defaultdict[str, list[str]] = defaultdict(list)
    places: defaultdict[str, Position] = defaultdict(lambda: Position(1))
    for number, line in enumerate(lines, 1):
        keyword = _KEYWORD.match(line)
        if not keyword and line.strip():
            raise Position(number).error("every line of an MCell file begins with #, as in #L")
        key, text = (keyword[1].upper(), line[keyword.end() :]) if keyword else ("", "")
        if key == "MCELL" and "L" in said:
            sheet.leave_out_another(Position(number))
            break
        said[key].append(text.rstrip())
        places.setdefault(key, Position(number))
        # Blanked, not removed, so that places in messages stay true.
        body.append(text.translate(_AS_RLE).rjust(len(line)) if key == "L" else "")
    if "L" not in said:
        raise Position(len(lines)).error("the file ends before its cells begin, on an #L line")
    if _has_diversities(said["DIV"]):
        raise places["DIV"].error(
            "MCell's diversities, such as noise, are not supported. "
            "To run the pattern without them, delete the #DIV lines"
        )
    sheet.comments = said["D"]
    game, rule, named, board, wrap = (
        "".join(map(str.strip, said[key])) for key in ("GAME", "RULE", "GOLLY", "BOARD", "WRAP")
    )
    sheet.rule_place = places["GOLLY" if named else "RULE"]
    try:
        sheet.rule = named or _rule(game or "Life", rule)
    except RuleError as error:
        sheet.rule, sheet.refusal = "?", places["GAME"].error(str(error), RuleError)
    if not named and name_key(game) in ("", "life", "voteforlife"):
        # Here a state is only a colour, which shows a tile's age.
        body = [re.sub("[p-y]?[A-X]", lambda tag: "A".rjust(len(tag[0])), line) for line in body]
    cells = rle.read_rle([*body[:-1], body[-1] + "!"])
    cells.states = 256

    width = height = 0
    if board and wrap == "1":
        across, _, down = board.lower().partition("x")
        width, height = (whole_number(n, "#BOARD's side", places["BOARD"]) for n in (across, down))
        sheet.rule += f":T{width},{height}"
    elif board and name_key(sheet.rule) != "wireworld":
        sheet.refusal = sheet.refusal or places["BOARD"].error(
            f"MCell has walls round this {board[:30]} board, and walls are not supported. To run "
            f"it on the open plane, delete this line or give {sheet.rule[:60]} as the rule",
            RuleError,
        )
    sheet.runs = _centred(cells.runs, width, height)
    return sheet


def _has_diversities(lines: list[str]) -> bool:
    """Each has a switch, `act`, and #SYSTEM's is over them all."""
    is_on = {line.split(",")[0].strip().upper(): "act=0" not in line.lower() for line in lines}
    return is_on.pop("#SYSTEM", True) and any(is_on.values())


def _centred(given: Iterable[Run], width: int, height: int) -> Iterator[Run]:
    """In the middle of a board of this size, as MCell and Golly put it."""
    runs = list(given)
    if not runs:
        return
    left, right = min(run[0] for run in runs), max(x + length for x, _, length, _ in runs)
    dx, dy = (
        (side + 1 - (end - start)) // 2 - side // 2 - start if side else 0
        for side, start, end in ((width, left, right), (height, runs[0][1], runs[-1][1] + 1))
    )
    yield from ((x + dx, y + dy, length, state) for x, y, length, state in runs)


def _rule(game: str, rule: str) -> str:
    if name_key(game) not in map(name_key, _GAMES):
        raise RuleError(f"MCell's {game[:40]} rules are not supported, only {', '.join(_GAMES)}")
    if name_key(game) == "rulestable":
        return _from_table(rule)
    if name_key(game) == "voteforlife":
        if not re.fullmatch("[0-9]+", rule):
            raise RuleError("a Vote for Life rule lists counts, as in 56789")
        # A tile counts itself.
        counts = sorted(set(map(int, rule)))
        birth, survival = ([n - own for n in counts if 0 <= n - own <= 8] for own in (0, 1))
        return f"B{''.join(map(str, birth))}/S{''.join(map(str, survival))}"
    return rule or "B3/S23"


def _from_table(rule: str) -> str:
    """Three switches; then, for each state, what it becomes with 0 to 9 neighbours in state 1."""
    if not re.fullmatch(r"[0-9]{1,3}(\s*,\s*[0-9]{1,3}){3,},?", rule):
        raise RuleError("a Rules table is a list of numbers, with commas between them")
    numbers = list(map(int, rule.rstrip(",").split(",")))
    if numbers == _HISTORICAL_LIFE[: max(len(numbers), len(_HISTORICAL_LIFE) - 1)]:
        return "LifeHistory"
    shape, counts_itself, counts_odd_states, *fates = numbers
    if shape != 1 or counts_odd_states or max(fates) >= MAX_STATES:
        raise RuleError(
            "an MCell Rules table runs only if it counts all eight neighbours, in state 1 alone, "
            f"and has at most {MAX_STATES} states. For others, add a line such as #GOLLY NAME"
        )
    rows = []
    for state in range(max(-(-len(fates) // _COUNTS), 1)):
        first = state * _COUNTS + (state == 1 and counts_itself > 0)
        fate = [*fates[first:], *[0] * _COUNTS][:9]
        ((usual, _),) = Counter(fate).most_common(1)
        for result, run in groupby(range(9), fate.__getitem__):
            if result != usual:
                counts = list(run)
                rows.append(f"{state},n1>={counts[0]},n1<={counts[-1]}->{result}")
        rows += [f"{state}->{usual}"] * bool(usual)
    return ";".join(rows) or "any->0"
