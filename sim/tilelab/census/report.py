"""A census for a terminal, as JSON or CSV, or as a page of pictures."""

import shlex
from dataclasses import dataclass
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from tilelab.spreadsheets import Table
from tilelife.analysis.census.portraits import portrait
from tilelife.analysis.census.tally import CensusTally, described, percent
from tilelife.analysis.objects import nickname
from tilelife.analysis.sandbox import Sandbox
from tilelife.analysis.ships.wording import aligned
from tilelife.drawing.palette import css_variables
from tilelife.patterns.object_names import full_name, usual_name
from tilelife.spaces.space import TileName

FORMAT = 1
MOST_ROWS = 30
MOST_PICTURES = 1000
COLUMNS = (
    *("name", "full_name", "nickname", "kind", "period", "shift", "gain", "tiles"),
    *("count", "share", "seed"),
)
_PICTURE_PIXELS = 144
_STYLE = """
body{max-width:64rem;margin:2rem auto;padding:0 1rem;font:16px/1.35 system-ui,sans-serif;
background:var(--paper);color:var(--ink)}
h1{font-size:1.5rem;overflow-wrap:anywhere}
ol{display:grid;grid-template-columns:repeat(auto-fill,minmax(9rem,1fr));gap:1.5rem 1rem;padding:0}
li,li>*{display:block;min-width:0}
img{width:100%;margin-bottom:.4rem;border:1px solid var(--grid);border-radius:8px}
small,code{font-size:.8rem;color:var(--muted)}
code{overflow-wrap:anywhere;user-select:all}
"""


class SoupBatch(NamedTuple):
    soups: int
    seed: int
    density: float
    soup_size: tuple[int, int] | None
    symmetry: str | None = None


@dataclass(frozen=True)
class CensusReport:
    """Of one pattern at `generation`, or else of `soups`."""

    sandbox: Sandbox[TileName]
    tally: CensusTally
    generation: int | None = None
    soups: SoupBatch | None = None

    def to_json(self, every_rule: bool = False) -> dict[str, object]:
        setting, tally = self.sandbox.setting, self.tally
        keys = "tiling", "level", "rule", "surface", "size", "neighbours", "reading"
        return {
            "format": FORMAT,
            **{key: getattr(setting, key) for key in keys},
            **(self.soups._asdict() if self.soups else {"generation": self.generation}),
            "unsettled": tally.unsettled,
            "left_over": tally.left_over,
            "rim_reached": tally.rim_reached,
            "total": tally.total,
            "objects": self._records(),
        }

    def table(self, every_rule: bool = False) -> Table:
        return Table.of(COLUMNS, self._records())

    def summary(self) -> str:
        setting, tally, total = self.sandbox.setting, self.tally, self.tally.total
        lines = [self._title, tally.sentences(self.generation)]
        if not (entries := tally.commonest_first()):
            return "\n".join(lines)
        rows = [
            [
                f"{number:,}".rjust(len(f"{entries[0].number:,}")),
                percent(number, total).rjust(6),
                ": ".join(filter(None, [nickname(specimen.code, setting), described(specimen)])),
                usual_name(specimen.code, setting),
            ]
            for specimen, number, _ in entries[:MOST_ROWS]
        ]
        lines += ["", *aligned(["count", " share", "object", "name"], rows)]
        if len(entries) > MOST_ROWS:
            lines.append(f"and {len(entries) - MOST_ROWS:,} more: see --json")
        example = shlex.quote(full_name(entries[0].specimen.code, setting))
        advice = f"To open one: tilelife run {example} -o object.png"
        return "\n".join([*lines, "", advice, "For pictures of all, add: -o census.html"])

    def page(self) -> str:
        """HTML that needs no other file."""
        setting, total, items = self.sandbox.setting, self.tally.total, []
        entries = self.tally.commonest_first()
        for specimen, number, _ in entries[:MOST_PICTURES]:
            picture = quote(portrait(self.sandbox, specimen.code, _PICTURE_PIXELS))
            called = nickname(specimen.code, setting)
            items.append(
                f'<li><img alt="" src="data:image/svg+xml,{picture}">'
                f"<b>{number:,}{f' × {called}' if called else ''}</b>"
                f"<small>{escape(percent(number, total))} · {described(specimen)}</small>"
                f"<code>{escape(full_name(specimen.code, setting))}</code></li>\n"
            )
        title, said = escape(self._title), self.tally.sentences(self.generation)
        if len(entries) > MOST_PICTURES:
            said += f" These are the commonest {MOST_PICTURES:,}."
        return (
            '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{title}</title><style>{css_variables()}{_STYLE}</style>\n"
            f"<h1>{title}</h1><p>{said}</p>\n<ol>{''.join(items)}</ol></html>\n"
        )

    @property
    def _title(self) -> str:
        setting = self.sandbox.setting
        surface = f" ({setting.surface})" if setting.surface else ""
        symmetry = f", symmetry {self.soups.symmetry}" if self.soups and self.soups.symmetry else ""
        return f"Census of {setting.rule} on {setting.tiling}{surface}{symmetry}"

    def _records(self) -> list[dict[str, object]]:
        tally, total = self.tally, self.tally.total
        pairs = zip(tally.objects(self.sandbox.setting), tally.commonest_first(), strict=True)
        return [vars(it) | {"share": it.count / total, "seed": entry.seed} for it, entry in pairs]
