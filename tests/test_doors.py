"""What import-linter can't see: a door never takes a history from its `Access`, and has no game's words."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
DOORS = [
    path
    for door in ("cli", "web", "discord", "notation", "desktop", "pocket")
    for path in (ROOT / "src/hardwon" / door).rglob("*")
    if path.suffix in (".py", ".html", ".js")
]
FOUNDRY = list((ROOT / "foundry/scripts").glob("*.js"))  # its folder of systems is there to know games


def lines_with(pattern, paths):
    assert len(paths) > 3
    lines = ((path, line) for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return [f"{path.name}: {line.strip()}" for path, line in lines if re.search(pattern, line, re.IGNORECASE)]


def test_no_door_reads_a_history():
    assert lines_with(r"access\.(reading|consulting)\(|\.loaded\(|\.database\.(reading|writing)", DOORS) == []


@pytest.mark.parametrize("word", ["restricted", "backstory", "tier", "threat", "morale", "momentum", "ascension"])
def test_no_door_has_a_games_word(word):
    assert lines_with(rf"\b{word}\b", DOORS + FOUNDRY) == []
