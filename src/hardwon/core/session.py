"""A session as the log has made it so far."""

from msgspec import Struct

from hardwon.core.names import fold

MAIN = "main"  # the table of a session that names none


class Session(Struct, frozen=True, kw_only=True, gc=False):
    number: int
    table: str = MAIN
    title: str | None = None
    date: str | None = None
    gm: str | None = None  # who started it. None for the ledger's owner
    start: int  # its entry, as `end` is
    end: int | None = None
    present: tuple[str, ...] = ()
    retired: tuple[str, ...] = ()  # the characters that it counted for and that retired during it
    left: tuple[str, ...] = ()  # those of them who sat at it
    blind: tuple[int, ...] = ()  # the entries whose effects players don't see before its end
    dice: tuple[tuple[str, str, int], ...] = ()  # of its end: each a character, a purpose and a total

    @property
    def open(self) -> bool:
        return self.end is None

    @property
    def attended(self) -> tuple[str, ...]:
        """All who have sat at it."""
        return *self.present, *self.left

    @property
    def key(self) -> str:
        return fold(self.table)

    @property
    def is_main(self) -> bool:
        return self.table == MAIN


def table_key(table: str | None) -> str:
    return MAIN if table is None else fold(table)
