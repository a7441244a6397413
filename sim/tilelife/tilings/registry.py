"""Finding a tiling by id or name: in the catalogue, among users' own, or on the site."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache

from tilelife.errors import TilingError
from tilelife.tilings import loading
from tilelife.tilings.names import NAMES, TWINS, catalogue_id, is_dual, safe_id, suggestion
from tilelife.tilings.periodic import Tiling

_MOST_REMEMBERED = 64

_registered: dict[str, Tiling] = {}
_remembered: dict[str, Tiling] = {}


def tiling(name: "str | Tiling") -> Tiling:
    """The tiling with this id ("3.4.6.4", "Vk2-001") or common name ("cairo")."""
    if isinstance(name, Tiling):
        return name
    if not isinstance(name, str):
        raise TilingError(f"a tiling's id or name is text, such as '3.4.6.4', not {name!r}")
    name = name.strip().removeprefix("tilings/").removesuffix(".json")
    id = catalogue_id(name) or name
    try:
        return _registered.get(id) or _load(id)
    except TilingError:
        if id not in _remembered:
            raise
        return _remembered[id]


def uniform_tilings() -> list[Tiling]:
    """The 19 different tilings among the 11 uniform ones and their duals."""
    return [tiling(id) for id in NAMES if id not in TWINS]


def catalogue() -> Iterator[Tiling]:
    """All 2,720 k-uniform tilings up to k = 7, each followed by its dual."""
    return map(tiling, catalogue_ids())


def catalogue_ids() -> list[str]:
    """The ids of `catalogue()`, without the cost of laying the tilings out."""
    from tilelife.tilings.symbol import LARGEST_K, stored_symbols

    ids = [id for id in NAMES if not is_dual(id)]
    ids += [id for k in range(2, LARGEST_K + 1) for id in stored_symbols(k)]
    return [prefix + id for id in ids for prefix in ("", "V")]


def register(own: Tiling) -> None:
    """Let `tiling()` find a user's own tiling by its id, in place of any earlier one."""
    taken = catalogue_id(own.id)
    if not taken:
        _registered[own.id] = own
    elif tiling(taken) != own:
        raise TilingError(f"the id {own.id!r} means the catalogue's {taken}: choose another")


def remember(own: Tiling) -> None:
    """A tiling that is in use answers to its id, unless that means another already."""
    _remembered.pop(own.id, None)
    _remembered[own.id] = own
    for id in list(_remembered)[:-_MOST_REMEMBERED]:
        _remembered.pop(id, None)


def forget_registered() -> None:
    _registered.clear()
    _remembered.clear()


def fingerprint_id(fingerprint: str) -> str:
    """The second name under which a site serves an author's own tiling."""
    return f"fingerprint-{fingerprint}"


def drawn_on(id: str, fingerprint: str | None, given: Tiling | None) -> Tiling:
    """The user's own tiling that a file means, whatever it is called here.

    A file without a fingerprint is matched by its id, or by the name from which that was made.
    """
    named = _if_known(id)
    if given and not fingerprint and id == given.id:
        return given
    wanted = fingerprint or (named and named.fingerprint)

    def at_hand() -> Iterator[Tiling | None]:
        yield from (named, *_registered.values(), *reversed(list(_remembered.values())))
        yield _if_known(fingerprint_id(wanted)) if wanted else None

    for own in [given] if given else filter(None, at_hand()):
        is_meant = own.fingerprint == wanted if wanted else safe_id(own.name) == id
        if is_meant and own.k is None and (given or _if_known(own.id) == own):
            return own
    if other := given or named:
        raise TilingError(
            f"this pattern was drawn on {id[:80]!r}, and the tiling given as {other.id!r} "
            "is not known to have the same tiles"
        )
    if not fingerprint:
        raise _unknown(id)
    raise TilingError(
        f"unknown tiling {id[:80]!r}: it is the author's own, so give its JSON file as the tiling"
    )


def _if_known(id: str) -> Tiling | None:
    with suppress(TilingError):
        return tiling(id)
    return None


def serve_from(read: Callable[[str], bytes] | None) -> None:
    """Load tilings with `read("tilings/<id>.json")` from now on, trusting what the build wrote.

    `read` raises FileNotFoundError for a file that the site does not have.
    """
    loading.read_served = read
    _load.cache_clear()


@lru_cache(maxsize=64)
def _load(id: str) -> Tiling:
    if cell := loading.load(id):
        return Tiling.of(cell)
    raise _unknown(id)


def _unknown(name: str) -> TilingError:
    name = name[:80]
    if close := suggestion(name, list(_registered)):
        return TilingError(f"unknown tiling {name!r}: did you mean {close!r}?")
    return TilingError(
        f"unknown tiling {name!r}: give an id such as 3.4.6.4 or k2-001, or a name such as cairo"
    )
