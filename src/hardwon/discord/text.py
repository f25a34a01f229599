"""Text for Discord. All of it is escaped here, so what users typed is shown as typed, within Discord's limits."""

import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

EMBED = 4096  # letters in an embed's description
COLOURS = {"plain": 0xB8892F, "private": 0x5A6470, "refused": 0xC0392B}

# Emphasis, code, links and mentions; the colon of an emoji or an address; a heading, quote or list at a line's start.
_MARKUP = re.compile(r"[\\*_~`|\[\]<@]|:(?=\S)|^ *[-#>+]|^ *\d+\.", re.MULTILINE)


@dataclass(frozen=True)
class Line:
    """A line of a message: a bold `lead`, then `text`."""

    text: str = ""
    lead: str = ""
    is_link: bool = False  # an address that Hardwon made. No other is ever a link

    @property
    def plain(self) -> str:
        return f"{self.lead} {self.text}".strip()

    @property
    def markdown(self) -> str:
        if self.is_link:
            return f"<{self.text}>"
        lead = " ".join(self.lead.split())
        return f"**{escape(lead)}** {escape(self.text)}".rstrip() if lead else escape(self.text)


def escape(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def length(text: str) -> int:
    """In UTF-16 units. Discord doesn't say how it counts, and this count is never the smaller."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, most: int) -> str:
    """One line for a label, where Discord obeys no markup."""
    text = " ".join(text.split())
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def tag(*names: object) -> str:
    """A short code that stands for long names in a control, and still means the same after a restart."""
    return f"{zlib.crc32(repr(names).encode()):08x}"


def pages(lines: Iterable[Line], most: int = EMBED) -> list[str]:
    """The lines as Markdown, in as many embeds as they need. Nothing is left out."""
    filled: list[str] = []
    for piece in (piece for line in lines for piece in _pieces(line, most)):
        if filled and length(filled[-1]) + 1 + length(piece) <= most:
            filled[-1] += f"\n{piece}"
        elif piece:
            filled.append(piece)
    return filled


def _pieces(line: Line, most: int) -> Iterator[str]:
    """A long line is cut before it is escaped, so that no cut can free a piece of markup."""
    if length(line.markdown) <= most:
        yield line.markdown
    else:
        step = most // 2  # escaped, or beyond 16 bits, a letter takes two units at most
        yield from (escape(line.plain[start : start + step]) for start in range(0, len(line.plain), step))
