"""The tutorial, the reference and the schema say what is so."""

import json
import re
import shlex
import tomllib
from pathlib import Path

import jsonschema_rs
import pytest
from click.testing import CliRunner

from hardwon import games
from hardwon.cli.program import program
from tests.games.custom.files import DOCS, HEAD, OTHERS, SKILLS

SCHEMA = json.loads((DOCS / "game.schema.json").read_text(encoding="utf-8"))


def blocks(page, languages):
    return re.findall(rf"```(?:{languages})\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def run(ledger_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line, *flags: CliRunner().invoke(
        program, ["--db", str(ledger_path), *flags, *shlex.split(line)[1:]], catch_exceptions=False
    )


def test_the_tutorial_shows_what_happens(run):
    commands = 0
    for block in blocks("your-own-game.md", "toml|console"):
        if named := re.match(r"# (\S+\.toml)", block):
            with Path(named[1]).open("a", encoding="utf-8") as file:
                file.write(block)
            assert run("hardwon check-game lantern.toml").exit_code == 0, "it is a game after every step"
        for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            result, commands = run(line), commands + 1
            assert result.exit_code == 0 if shown == "...\n" else result.output.split() == shown.split(), result.output
    assert commands > 10
    Path("house.toml").write_text(run("hardwon rules").stdout.replace("price = 6", "price = 7"), encoding="utf-8")
    assert "House rules: Kinds › Knack › Price: 6 → 7\n" in run("hardwon set-rules house.toml").stdout


def test_the_shipped_games_page_runs(run):
    evenings = blocks("games/game-files.md", "sh")
    assert len(evenings) == len(games.shipped_files())
    for first, *rest in map(str.splitlines, evenings):
        assert run(first).exit_code == 0
        for line in rest:
            result = run(line, "--campaign", shlex.split(first)[2])
            assert result.exit_code == 0, f"{line}\n{result.output}"


def test_each_recipe_is_a_game():
    recipes = [games.defined(tomllib.loads(HEAD + recipe)) for recipe in blocks("game-file.md", "toml")]
    assert len(recipes) >= 5


def test_the_reference_has_every_key():
    page = (DOCS / "game-file.md").read_text(encoding="utf-8")
    keys = {key for table in (SCHEMA, *SCHEMA["$defs"].values()) for key in table.get("properties", ())}
    assert len(keys) > 50
    assert [key for key in keys if f"`{key}`" not in page] == []


def test_the_published_schema_is_current(run):
    printed = json.loads(run("hardwon check-game --schema").stdout)
    assert printed == SCHEMA, "Run: hardwon check-game --schema > docs/game.schema.json"


@pytest.mark.parametrize("file", [*games.shipped_files().values(), *OTHERS.values()], ids=lambda file: file.stem)
def test_check_game_and_the_schema_accept(file, run):
    jsonschema_rs.validate(SCHEMA, tomllib.loads(file.read_text(encoding="utf-8")))
    assert "has no mistakes" in run(shlex.join(["hardwon", "check-game", str(file)])).stdout


@pytest.mark.parametrize(
    "text", ["prise = 1", "rolled = 3", "price = { per_level = 1 }", "needs = { techer = true }", 'levels = "many"']
)
def test_the_schema_catches_a_malformed_file(text):
    kind = SKILLS.replace("rolled = true\n", "")
    assert jsonschema_rs.is_valid(SCHEMA, tomllib.loads(HEAD + kind))
    assert not jsonschema_rs.is_valid(SCHEMA, tomllib.loads(HEAD + kind + text))


@pytest.mark.parametrize("name", games.shipped_files())
def test_an_example_is_the_shipped_game(name, run):
    printed = run(f"hardwon check-game --example {name}").stdout
    assert games.defined(tomllib.loads(printed)).document == games.defaults(name).document
    assert json.loads(run(f"hardwon check-game --example {name} --json").stdout) == tomllib.loads(printed)


def test_check_game_works_out_prices_and_needs(run):
    def meanings(game):
        printed = run(shlex.join(["hardwon", "check-game", str(OTHERS[game]), "--json"])).stdout
        return {row["key"]: row["meaning"] for row in json.loads(printed)["summary"]}

    assert "25 to reach each of 1 to 5, 30 to reach each of 6 to 10" in meanings("warhammer")["kinds.characteristic"]
    assert meanings("savage-worlds")["traits.Block"] == "needs Fighting d8 and the title Seasoned"
    assert "1d100 plus INT at least the level, for a gain of 1d4+1" in meanings("mythras")["kinds.skill.marks"]
