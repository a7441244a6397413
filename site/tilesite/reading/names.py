"""What names mean in one build: the author's own files first, and then ours."""

import posixpath
from pathlib import PurePosixPath

from tilelife.errors import PatternError, TileLifeError
from tilelife.patterns import Pattern, read_pattern
from tilelife.patterns.library import keyed, library_text
from tilelife.resolver import Resolver
from tilesite.mistakes import Place, SourceError, suggestion
from tilesite.reading.own_tables import is_table, table_folders
from tilesite.reading.source import Source


class SourceResolver(Resolver):
    def __init__(self, source: Source) -> None:
        super().__init__(table_folders(source))
        self._source = source

    def pattern(
        self, name: str, tiling: str | None, rule: str | None, reading: str | None
    ) -> Pattern:
        """patterns/<name>.* from the source folder, else the library's pattern of that name."""
        source = self._source
        wanted = source.locate(name, beside="patterns/")
        own = [file for file in source.names if file.startswith("patterns/") and not is_table(file)]
        files = [file for file in own if wanted in (file, posixpath.splitext(file)[0])]
        if len(files) > 1:
            raise PatternError(f"{name!r} could be {' or '.join(files)}. Add its extension.")
        if files:
            data = source.read(files[0])
            try:
                return read_pattern(data, resolver=self)
            except TileLifeError as error:
                if (at := error.position) and not at.file:
                    column = f"Column {at.column}: " if at.column else ""
                    cause = f"{column}{error.cause.removesuffix('.')}."
                    raise SourceError(Place(files[0], at.line), cause) from error
                raise SourceError(Place(files[0]), str(error)) from error
        # A figure keeps a glider on its own patch, unless the author gives another level.
        if text := library_text(name, tiling, rule, reading, self, on_patch=True):
            return read_pattern(text, resolver=self)
        known = [*keyed(), *(PurePosixPath(file).stem for file in own)]
        raise PatternError(
            "There is no pattern {name!r} in patterns/ or the library. {advice}",
            name,
            suggestion(name, known),
        )
