"""A page's cells: what the build runs, and what it puts in the page for them and their values."""

import json
import re
from urllib.parse import quote

from markdown_it.token import Token
from markupsafe import Markup

from tilelife.errors import LimitError, TileLifeError
from tilelife.live.cells.building import Result, Task
from tilelife.live.cells.outputs import BoardOutput
from tilesite.computing.cells import STOPPED, error_in, run_tasks, stage_shown
from tilesite.computing.context import Context, Figure
from tilesite.computing.ships import serve_ships
from tilesite.markdown.cell_syntax import Cell, is_cell, read_cell
from tilesite.markdown.document import Document, walk
from tilesite.markdown.drafts import linked_markdown
from tilesite.markdown.listings import listing
from tilesite.markdown.prose import Prose, become_html, place_of
from tilesite.markdown.syntax import OPTION
from tilesite.mistakes import SourceError, suggestion, warn
from tilesite.numbers import quantities
from tilesite.reading.options import Options
from tilesite.reading.source import hashed_path
from tilesite.toolchain import templating
from tilesite.toolchain.language import renumbered
from tilesite.toolchain.sandbox import Interpreter

ENTRY = "cells/cell"
MAX_CELLS = 200
MAX_DATA_BYTES = 20_000_000
# Ours, {{ python x }}, and Quarto's, `{python} x`.
QUOTATIONS = {
    "number": re.compile(r"python\s+(.+)"),
    "code_inline": re.compile(r"\{python\}\s+(.+)"),
}
NUMBER_WITH_OPTIONS = re.compile(r"[\w-]+\s+[\w-]+=(?!=)")
FILE_NAME = re.compile(r"[^\[\](){}]*\.(?:csv|tsv|txt|xlsx?|ods|json)", re.IGNORECASE)
TYPESET = str.maketrans("“”‘’\N{NO-BREAK SPACE}\n", "\"\"''  ")


def write_cells(document: Document, prose: Prose, python: Interpreter) -> None:
    """Run them, and finish each token that is a cell or quotes one. A figure is given its data."""
    tokens = list(walk(document.tokens))
    if not (fences := list(filter(is_cell, tokens))):
        return
    cells = {id(it): read_cell(it, number, prose) for number, it in enumerate(fences, 1)}
    asked = [(it, task) for it in tokens if (task := _task(it, cells.get(id(it))))]
    front, files, results = document.front_matter, {}, {}
    with prose.mistakes.caught(front.place):
        if len(fences) > MAX_CELLS:
            raise SourceError(place_of(fences[MAX_CELLS]), f"A page may have {MAX_CELLS} cells.")
        with front.at("data"):
            files = _data_files(front, prose)
        if asked:
            tasks, places = [task for _, task in asked], [place_of(it) for it, _ in asked]
            found = run_tasks(tasks, places, files, prose.surroundings, python)
            results = {id(asked[number][0]): result for number, result in found.items()}
    front.pop("data", None)

    paths = {name: hashed_path(name, data) for name, data in files.items()}
    prose.needs.files |= {paths[name]: data for name, data in files.items()}
    urls = {name: prose.surroundings.root + quote(path) for name, path in paths.items()}
    prose.needs.entries.add(ENTRY)
    # A reader may name any of the zoo's ships.
    serve_ships(context := Context(front, prose.surroundings))
    prose.needs.add(context.needs)
    shared = {"files": urls, "explorer": context.page_url("explorer")}
    for token in fences:
        cell, outputs = cells[id(token)], []
        with prose.mistakes.caught(cell.place):
            if result := results.get(id(token)):
                _refuse_error(cell, result, list(cells.values()))
                outputs = _outputs(cell, result, prose)
        values = {"cell": cell, "listing": listing(cell.source, "python"), "outputs": outputs}
        become_html(token, templating.render("cell.html", **shared, **values) + "\n")
    for token, task in asked:
        if task["kind"] == "data":
            token.meta["data"] = _data(task, results.get(id(token)))
        elif task["kind"] == "text":
            with prose.mistakes.caught(place_of(token)):
                _quote(token, task, results.get(id(token)))


def _task(token: Token, cell: Cell | None) -> Task | None:
    if cell:
        task = Task(kind="cell", source=cell.source, name=cell.name)
        return (task | {"kind": "failing cell"} if cell.error else task) if cell.eval else None
    if token.type == "figure_open":
        options = (OPTION.fullmatch(line) for indent, line in token.meta["lines"] if indent <= 1)
        data = next((it[2] for it in options if it and it[1].lower() == "data"), "")
        data = data[1:-1] if re.fullmatch(r"\"[^\"]*\"|'[^']*'|“[^”]*”", data) else data
        is_expression = data and not FILE_NAME.fullmatch(data)
        return Task(kind="data", source=data, name="") if is_expression else None
    if token.type not in QUOTATIONS:
        return None
    text = token.content.translate(TYPESET).strip()
    if found := QUOTATIONS[token.type].fullmatch(text):
        return Task(kind="text", source=found[1], name="")
    is_bare = token.type == "number" and text and not NUMBER_WITH_OPTIONS.match(text)
    return Task(kind="text", source=text, name="bare") if is_bare else None


def _data_files(front: Options, prose: Prose) -> dict[str, bytes]:
    """By the names that the front matter gives them, which are those that cells open."""
    source, files = prose.surroundings.source, {}
    for typed in front.lines("data", ""):
        name = source.locate(typed, beside=front.place.file)
        data = source.read(name, MAX_DATA_BYTES)
        if name.lower().endswith(".md"):
            data = linked_markdown(name, source, front.error("data", "").place, drafts=False)
        files[typed.replace("\\", "/")] = data
        if sum(map(len, files.values())) > MAX_DATA_BYTES:
            raise LimitError(f"A page's data files may have {MAX_DATA_BYTES // 10**6} MB in all.")
    return files


def _cause(traceback: str) -> str:
    """The exception alone, and with nothing that a terminal would obey."""
    lines = traceback.split("\n")
    said = " ".join(line for line in lines if not re.match(r"Cell \w+, line \d|    |…$", line))
    return "".join(filter(str.isprintable, said))[:500].rstrip(".") + "."


def _refuse_error(cell: Cell, result: Result, cells: list[Cell]) -> None:
    if cell.error or not (error := error_in(result)):
        return
    traceback, line = error
    place, message = cell.place_of(line), _cause(traceback)
    frames = re.findall(r"^Cell (\d{1,3}), line (\d{1,9})", traceback, re.MULTILINE)
    inner = next((it for it in cells if frames and it.name == frames[-1][0]), None)
    if inner and (origin := inner.place_of(int(frames[-1][1]))) != place:
        message += f" It was raised at {origin.file}:{origin.line}."
    if message.startswith("FileNotFoundError"):
        message += " A cell can open only the files that its page's front matter lists as data."
    advice = "If it is meant to fail, write #| error: true. To list it unrun, write ```python."
    raise SourceError(place, f"{message} {advice}")


def _outputs(cell: Cell, result: Result, prose: Prose) -> list[object]:
    shown = result["outputs"] if cell.include and cell.output else []
    return [_with_poster(cell, it, prose) if it["kind"] == "board" else it for it in shown]


def _with_poster(cell: Cell, shown: BoardOutput, prose: Prose) -> object:
    figure = Figure(Options(cell.place), prose.surroundings, f"cell-{cell.name}", shown["text"])
    try:
        staged = stage_shown(shown, figure)
    except (TileLifeError, ExceptionGroup) as error:
        cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
        warn(cell.place, f"This cell's board shows as text until it is run. {_cause(str(cause))}")
        return {"kind": "value", "text": shown["text"]}
    prose.needs.add(figure.needs)
    return {**shown, "staged": staged}


def _data(task: Task, result: Result | None) -> object:
    """An error is kept for the figure to raise, at its own line."""
    if not result:
        return TileLifeError("There is no data for this figure until the page's cells have run.")
    if error := error_in(result):
        return TileLifeError(f"The cells give no value for {task['source']!r}. {_cause(error[0])}")
    try:
        return json.loads(result["value"])
    except (ValueError, RecursionError):
        return TileLifeError(STOPPED)


def _quote(token: Token, task: Task, result: Result | None) -> None:
    """With no result, a cell has failed, and that is the mistake."""
    source, is_ours = task["source"], token.type == "number"
    is_a_number = bool(task["name"]) and source.lower() in quantities()
    if is_a_number and (not result or result["sort"] == "undefined"):
        return
    text = result["value"] if result else ""
    if result and result["sort"] == "whole" and is_ours and re.fullmatch(r"-?\d{1,1000}", text):
        text = f"{int(text):,}"
    if result and result["sort"] in ("whole", "number"):
        text = renumbered(text)
    become_html(token, Markup('<span class="computed">{}</span>').format(text), text)
    if result and (error := error_in(result)):
        message = f"The cells give no value for {source!r}. {_cause(error[0])}"
        if task["name"] and result["sort"] == "undefined":
            message += f" Nor is it a number. {suggestion(source.split()[0], quantities())}"
        raise TileLifeError(message)
    if is_a_number:
        advice = f"Write {{{{ python {source} }}}} for the variable, or rename it."
        raise TileLifeError(f"{source!r} is both a number and a cell's variable. {advice}")
