"""What the names of tilings, patches and rules mean. A build, a page and a job each have one."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tilelife.errors import TilingError
from tilelife.rules.any_rule import AnyRule
from tilelife.rules.folders import OURS, Folder, folder_at
from tilelife.rules.kinds import parse_rule
from tilelife.spaces.grounds import AnyGround, names_a_patch, space_on
from tilelife.spaces.space import Level
from tilelife.tilings import Tiling, catalogued
from tilelife.tilings.loading import ReadSite
from tilelife.tilings.names import catalogue_id, safe_id

_MOST_REMEMBERED = 64


class Resolver:
    """It knows the catalogue, the patches and our own tables, and whatever it is given.

    With `read_site`, tilings and large patches are read from a built site, and not made.
    """

    def __init__(self, folders: Sequence[Folder] = (), read_site: ReadSite | None = None) -> None:
        self.read_site = read_site
        self.tables: dict[str, bytes] = {}
        """Rule files that were handed over one by one, by name. They come before every folder."""
        self._folders = folders
        self._registered: dict[str, Tiling] = {}
        self._remembered: dict[str, Tiling] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """It stays in its process. A board or a pattern travels with its own tiling and table."""
        return _default, ()

    def __deepcopy__(self, memo: object) -> "Resolver":
        return self

    @property
    def folders(self) -> tuple[Folder, ...]:
        """Where tables are looked for, in turn."""
        return Folder("", self.tables.keys, self.tables.__getitem__), *self._folders, OURS

    def read_as(self, other: "Resolver") -> None:
        """From now on, find tilings and tables where `other` does."""
        self.read_site, self._folders = other.read_site, other._folders

    def use_rule_folders(self, *paths: str | os.PathLike[str]) -> None:
        """From now on, look for a named rule in these folders in turn, and then among our own."""
        folders = list(map(folder_at, paths))
        for folder in folders:
            folder.files()
        self._folders = folders

    def rule(self, text: str) -> AnyRule:
        """Reads a rule in any spelling that docs/rules.md lists."""
        return parse_rule(text, self.folders)

    def add_table(self, rule: AnyRule) -> None:
        """If it is a table, have its name mean this one before any other."""
        if table := rule.table:
            self.tables.pop(f"{table.name}.rule", None)
            if not table.is_ours:
                self.tables[f"{table.name}.rule"] = table.text.encode()

    def prefer(self, ground: AnyGround, rule: AnyRule) -> None:
        """Have the names of a user's own tiling and table mean these, in files and links."""
        self.add_table(rule)
        if own := space_on(ground).own_tiling:
            self.register(own)

    def ground(self, name: str, level: Level | None = None) -> AnyGround:
        """A tiling or a patch. A periodic tiling has no `level`, and ignores it."""
        if not names_a_patch(name):
            return self.tiling(name)
        from tilelife.spaces.named_patches import load_patch

        return load_patch(name, level, self.read_site)

    def tiling(self, name: str | Tiling) -> Tiling:
        """The tiling with this id ("3.4.6.4", "Vk2-001") or common name ("cairo")."""
        if isinstance(name, Tiling):
            return name
        if not isinstance(name, str):
            raise TilingError(f"a tiling's id or name is text, such as '3.4.6.4', not {name!r}")
        name = name.strip().removeprefix("tilings/").removesuffix(".json")
        id = catalogue_id(name) or name
        try:
            if found := self._registered.get(id) or catalogued.with_id(id, self.read_site):
                return found
            raise catalogued.unknown(id, list(self._registered))
        except TilingError:
            if id not in self._remembered:
                raise
            return self._remembered[id]

    def register(self, own: Tiling) -> None:
        """Let `tiling()` find a user's own tiling by its id, in place of any earlier one."""
        taken = catalogue_id(own.id)
        if not taken:
            self._registered[own.id] = own
        elif self.tiling(taken) != own:
            raise TilingError(f"the id {own.id!r} means the catalogue's {taken}: choose another")

    def remember(self, own: Tiling) -> None:
        """A tiling that is in use answers to its id, unless that means another already."""
        self._remembered.pop(own.id, None)
        self._remembered[own.id] = own
        for id in list(self._remembered)[:-_MOST_REMEMBERED]:
            self._remembered.pop(id, None)

    def drawn_on(self, id: str, fingerprint: str | None, given: Tiling | None) -> Tiling:
        """The user's own tiling that a file means, whatever it is called here.

        A file with no fingerprint is matched by its id, or by the name from which that was made.
        """
        named = self._if_known(id)
        if given and not fingerprint and id == given.id:
            return given
        wanted = fingerprint or (named and named.fingerprint)

        def at_hand() -> Iterator[Tiling | None]:
            yield from (
                named,
                *self._registered.values(),
                *reversed(list(self._remembered.values())),
            )
            yield self._if_known(fingerprint_id(wanted)) if wanted else None

        for own in [given] if given else filter(None, at_hand()):
            is_meant = own.fingerprint == wanted if wanted else safe_id(own.name) == id
            if is_meant and own.k is None and (given or self._if_known(own.id) == own):
                return own
        if other := given or named:
            raise TilingError(
                f"this pattern was drawn on {id[:80]!r}, and the tiling given as {other.id!r} "
                "is not known to have the same tiles"
            )
        if not fingerprint:
            raise catalogued.unknown(id, list(self._registered))
        raise TilingError(
            f"unknown tiling {id[:80]!r}: it is the author's own, "
            "so give its JSON file as the tiling"
        )

    def _if_known(self, id: str) -> Tiling | None:
        with suppress(TilingError):
            return self.tiling(id)
        return None


def fingerprint_id(fingerprint: str) -> str:
    """The second name under which a site serves an author's own tiling."""
    return f"fingerprint-{fingerprint}"


DEFAULT = Resolver()
"""For a program that names no other."""


def _default() -> Resolver:
    return DEFAULT
