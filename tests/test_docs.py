import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import hardwon
from hardwon import games
from hardwon.cli import catalog, reference
from hardwon.cli.actions import ActionCommand
from hardwon.cli.program import program
from hardwon.core.fields import read
from hardwon.core.refusal import Refused
from hardwon.ledger.views.catalog import game_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDES = [
    "command-line.md",
    "house-rules.md",
    "communities.md",
    *(f"games/{game}.md" for game in games.names() if game not in games.shipped_files()),
]


def test_the_command_reference_is_up_to_date():
    written = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert written == reference.page(), "Run: python -m hardwon.cli.reference docs/commands.md"


def test_the_command_reference_marks_what_players_may_do():
    entries = {block.split("`")[1].split()[0]: block for block in reference.page().split("### ")[1:]}
    marked = {verb for verb, block in entries.items() if "Players too" in block}
    assert {"roll", "buy", "invoke-bane"} <= marked
    assert not {"award", "milestone", "sheet"} & marked


@pytest.mark.parametrize("name", catalog.fixed_names())
def test_a_commands_example_parses_and_its_flags_have_help(name, tmp_path):
    command = catalog.fixed(name)
    verb, *args = shlex.split(command.example)
    with program.make_context("hardwon", ["--db", str(tmp_path / "none.db"), verb]) as root:
        assert command.make_context(verb, args, root).command.name == verb
    assert all(each.help for each in command.params if isinstance(each, click.Option))


@pytest.mark.parametrize("game", games.names())
def test_every_actions_example_gives_fields_that_the_action_takes(game, ledger, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("house.toml").write_text('approval = "all"')
    campaign = ledger.create("Examples", game)
    for name in ("Mara", "Jun", "Oz"):
        campaign.do("add", character=name)
    with campaign._access.reading() as history:
        for verb, action in catalog.actions(game_of(campaign._access)).items():
            command = ActionCommand(action)
            first, *args = shlex.split(command.example)
            fields = command.fields(command.make_context(verb, args).params, campaign._access)
            command.check_complete(fields)
            assert first == verb
            assert all(flag.help.strip() for flag in command.flags), verb
            try:
                read(action, fields, history.state)
            except Refused as refused:  # an example may name a character of its own
                assert {reason.code for reason in refused.reasons} == {"unknown"}, command.example


@pytest.mark.parametrize("page", GUIDES)
def test_a_guides_commands_run_in_order(page, ledger_path, tmp_path):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    lines = [line for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL) for line in block.splitlines()]
    for rules in re.findall(r"```toml\n(.*?)```", text, re.DOTALL):
        (tmp_path / "house.toml").write_text(rules, encoding="utf-8")
        lines.append(shlex.join(["hardwon", "set-rules", str(tmp_path / "house.toml")]))
    assert lines
    for line in lines:
        result = CliRunner().invoke(program, ["--db", str(ledger_path), *shlex.split(line)[1:]])
        assert result.exit_code == 0, f"{line}\n{result.output}"


def test_the_python_page_has_every_public_name():
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert dir(hardwon) == ["Campaign", "Ledger", "Reason", "Refused", "open"]
    public = [name for each in (hardwon.Ledger, hardwon.Campaign) for name in vars(each) if not name.startswith("_")]
    assert [name for name in public if not re.search(rf"`{name}[(`]", page)] == []


def test_links_between_pages_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text("utf-8"))]
    assert links
    assert [f"{page.name}: {link}" for page, link in links if not (page.parent / link).exists()] == []
