"""Everything about a board except its tiles, and what becomes of it when one part is changed."""

from contextlib import suppress
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from tilelife.board import Board
from tilelife.errors import RuleError, TileLifeError
from tilelife.patterns import Pattern
from tilelife.resolver import Resolver
from tilelife.rules import AnyRule, parse_rule
from tilelife.scene import Fields, Scene
from tilelife.sizes import parse_size
from tilelife.spaces.grounds import AnyGround, names_a_patch, space_on
from tilelife.spaces.space import ENDLESS
from tilelife.spaces.surfaces.glides import why_impossible
from tilelife.tilings.names import SQUARE, TRIANGULAR, usual_id
from tilelife.tilings.unit_cell import NEIGHBOURHOODS

COMFORTABLE_TILES = 6000
"""About as many as fit on a screen with their shapes still clear."""

_UNFLIPPED = {"mobius": "cylinder", "klein": "torus"}


class Setup(NamedTuple):
    """It holds the tiling itself, since the id of a reader's own may be given to another.

    The rule is bare, unless it brought its neighbours with it: then they go when it goes.
    """

    tiling: AnyGround
    rule: AnyRule
    fields: Fields
    resolver: Resolver

    @classmethod
    def of(cls, board: Board) -> "Setup":
        fields = Pattern.from_board(board, {}).fields()
        fields.pop("generation", None)
        rule = as_brought(board.rule, board)
        if rule.neighbours:
            fields["rule"] = str(rule)
        return cls(board.tiling, rule, fields, board.resolver)

    def board(self) -> Board:
        """An empty board."""
        keys = "surface", "size", "neighbours", "reading", "seam"
        surface, size, neighbours, reading, seam = map(self.fields.get, keys)
        size = size if surface or self.rule.surface else None
        return Board(
            self.tiling,
            self.rule,
            surface,
            size,
            neighbours,
            reading,
            seam=seam,
            background=self.fields.get("background"),
            resolver=self.resolver,
        )

    def changed(self, changes: Fields) -> "Setup":
        """What was not asked for gives way, where it must, to what was."""
        setup = self
        if "rule" in changes and self.rule.neighbours:
            setup = setup._replace(fields=self.fields | {"neighbours": "corner"})
        if "neighbours" in changes:
            setup = setup._replace(rule=self.rule.bare())
        if "tiling" in changes or "level" in changes:
            level = changes.get("level", "")
            named = {"tiling": changes.get("tiling", self.fields["tiling"]), "level": level}
            setup = (not level and setup._on_endless(named)) or setup.moved_to(
                Scene.from_fields(named, self.resolver).tiling
            )
        if "rule" in changes:
            setup = setup._under(changes["rule"])
        fields = dict(setup.fields)
        if "surface" in changes:
            if fields.get("surface") not in ("torus", "klein"):
                # The tiles of an open board differ from a hidden background, and must still.
                fields["background"] = "hidden"
            fields.setdefault("size", comfortable_size(setup.tiling))
            if changes["surface"] not in _UNFLIPPED:
                fields = _unflipped(fields)
        if "seam" in changes:
            fields = _unflipped(fields)
        if "reading" in changes and "rule" not in changes:
            setup = setup._replace(rule=setup.rule.adapted(setup.tiling.sides, changes["reading"]))
        fields |= {key: changes[key] for key in changes.keys() - {"tiling", "level", "rule"}}
        setup = setup._replace(fields={key: text for key, text in fields.items() if text})
        return setup._fitted() if "neighbours" in changes and "rule" not in changes else setup

    def _fitted(self) -> "Setup":
        """Hensel's letters, for one, cannot follow the board to tiles with other rings."""
        return self._replace(rule=self._nearest(self.rule))

    def _nearest(self, rule: AnyRule) -> AnyRule:
        neighbours = self.fields.get("neighbours", "corner")
        if not rule.needs_rings or neighbours not in NEIGHBOURHOODS:
            return rule
        kinds = set(space_on(self.tiling).rings(neighbours).kinds)
        return rule.fitted(usual_id(self.tiling.id), kinds)

    def moved_to(self, ground: AnyGround) -> "Setup":
        fields = _unflipped(self.fields)
        surface = fields.pop("surface", None)
        if not (lattice := space_on(ground).lattice):
            fields.pop("size", None)
        elif surface:
            if fields["size"] == comfortable_size(self.tiling):
                fields["size"] = comfortable_size(ground)
            is_possible = not why_impossible(lattice.tiling, surface)
            fields["surface"] = surface if is_possible else _UNFLIPPED[surface]
        rule = self.rule.bare()
        if rule.offsets and rule.tiling != usual_id(ground.id):
            rule, fields = parse_rule("B3/S23"), fields | {"neighbours": "corner"}
        return Setup(
            ground, rule.adapted(ground.sides, rule.readings[0]), fields, self.resolver
        )._fitted()

    def _on_endless(self, named: Fields) -> "Setup | None":
        """A patch that is chosen by name is endless, if it can be, and the rule can run there."""
        if names_a_patch(named["tiling"]):
            with suppress(TileLifeError):
                setup = self.moved_to(self.resolver.ground(named["tiling"], ENDLESS))
                setup.board()
                return setup
        return None

    def _meant(self, text: str) -> AnyRule:
        """A table that shares a known rule's name is meant on its own tiling, or as a file."""
        rule = self.resolver.rule(name := text.strip().removesuffix(".rule"))
        if rule.table and name == text.strip() and rule.tiling != usual_id(self.tiling.id):
            with suppress(RuleError):
                return parse_rule(name)
        return rule

    def _under(self, text: str) -> "Setup":
        """A rule's spelling may bring a tiling, a neighbourhood, a reading or a surface with it."""
        rule = self._meant(text)
        setup = self
        if rule.tiling and rule.tiling != usual_id(self.tiling.id):
            setup = self.moved_to(self.resolver.tiling(rule.tiling))
        overruled = ["neighbours"] * bool(rule.neighbours)
        if (home := rule.unmarked.home_tiling) and setup._nearest(rule) != rule:
            setup = (
                setup
                if home == usual_id(setup.tiling.id)
                else setup.moved_to(self.resolver.tiling(home))
            )
            overruled.append("neighbours")
        overruled += ["reading"] * (self.fields.get("reading") not in rule.readings)
        overruled += ["surface", "size", "seam", "background"] * bool(rule.surface)
        fields = {key: value for key, value in setup.fields.items() if key not in overruled}
        return setup._replace(rule=rule, fields=fields)


def as_brought(rule: AnyRule, board: Board) -> AnyRule:
    """A rule for this board: spelled with its neighbours if the board's own rule is, else bare."""
    return _by_edge(rule, board) if board.rule.neighbours == "edge" else rule.bare()


def credit_neighbours_to_rule(board: Board) -> None:
    """For a board from a file, whose reader has taken the V off its rule."""
    if board.neighbours == "edge":
        board.set_rule(_by_edge(board.rule, board))


def _by_edge(rule: AnyRule, board: Board) -> AnyRule:
    """With V, LE or NN, if it has such a spelling here."""
    bare, regular = rule.bare(), usual_id(board.tiling.id)
    if (counting := bare.counting) and (bare.reach > 1 or regular in (SQUARE, TRIANGULAR)):
        lettered = replace(counting, neighbours="edge", tiling=regular if bare.reach == 1 else None)
        with suppress(RuleError):
            return parse_rule(str(lettered))
    return bare


def comfortable_size(ground: AnyGround) -> str:
    """A size in cells for a new surface or soup. A patch's cell is one tile."""
    space = space_on(ground)
    if space.is_curved and not space.is_closed:
        # Any more would be too small to see.
        return "24x24"
    side = sqrt(COMFORTABLE_TILES / space.tiles_per_cell)
    cells = 8 * round(side / 8) if side > 12 else max(2, round(side))
    return f"{cells}x{cells}"


def _unflipped(fields: Fields) -> Fields:
    """A seam, and a width that ends in a half, belong to one flipped board."""
    whole = {key: value for key, value in fields.items() if key != "seam"}
    if "size" in fields:
        width, height = parse_size(fields["size"])
        whole["size"] = f"{max(1, int(width))}x{max(1, int(height))}"
    return whole
