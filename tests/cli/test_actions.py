from pathlib import Path

import pytest


def test_a_negative_number_is_a_word(crew):
    crew("adjust Mara momentum -1")
    crew("adjust Mara --by -1 momentum")
    assert crew.json("sheet Mara")["derived"]["momentum"] == 1


def test_text_may_begin_with_a_dash(crew):
    assert crew.json('award 1 "-2 for hubris"')["text"].endswith("-2 for hubris")
    assert "--campaign" in crew("award 1 -- --campaign")


@pytest.mark.parametrize(
    "line",
    [
        "roll Mara Piloting failure",
        "ROLL mara PILOTING Failure",
        "roll Mara Piloting f",
        "roll --character Mara Piloting failure",
        "roll Mara failure --trait Piloting",
        """roll --data '{"character": "Jun", "trait": "Piloting", "outcome": "failure"}' Mara""",
    ],
)
def test_words_flags_and_json_mean_the_same(crew, line):
    assert crew.json(line)["text"] == "Mara rolls Piloting: failure"


@pytest.mark.parametrize(
    ("game", "words", "outcome"), [("void-pirates", "18 s", "success"), ("dungeon-world", "STR p", "partial")]
)
def test_any_games_outcome_may_be_cut_short(sh, game, words, outcome):
    for line in (f"new Short --game {game}", "add Rex", "start-session"):
        sh(line)
    assert outcome in sh.json(f"roll Rex {words}")["text"]


def test_a_veteran_with_traits_of_its_own(crew):
    crew(
        "add Oz --balance 10/3 --earned 80 --set Cooking=Trained,kind=skill,marks=1"
        ' --set "Debt: Guild:kind=bane" --set "debt: guild:note=Owes 3, maybe 4"'
    )
    sheet = crew.json("sheet Oz")
    assert (sheet["status"], sheet["balance"], sheet["earned"]) == ("active", pytest.approx(10 / 3), 80)
    assert sheet["traits"]["Cooking"] == {"kind": "skill", "level": "Trained", "marks": 1}
    assert sheet["traits"]["Debt: Guild"]["note"] == "Owes 3, maybe 4"


def test_a_list_takes_commas_unless_the_comma_is_in_a_name(crew):
    crew('add "Voss, Jr."')
    paid = crew.json('award 1 x --characters Mara,Jun --character "Voss, Jr."')["changes"]
    assert {change["character"] for change in paid} == {"Mara", "Jun", "Voss, Jr."}


def test_a_die_for_a_name_with_a_colon(crew):
    crew('rename Mara "Unit: 7"')
    crew('roll "Unit: 7" Piloting failure')
    assert crew.json('end-session --die "Unit: 7:Piloting=12"')["details"]["dice"] == {"Unit: 7": {"Piloting": 12}}


def test_answers_by_character_add_up(unit):
    unit("end-session --answers all=danger --answer vera=new-hex,buddy --event victory --rest")
    assert [unit.json(f"sheet {name}")["balance"] for name in ("Vera", "Piotr")] == [4, 2]


def test_amend_reads_each_value_as_its_field_needs(crew):
    crew("award 2 Salvage")
    assert "42 → 43" in crew("amend 5 --set amount=3 --set reason=1999 --set characters=Jun")
    assert crew.json("log")[4]["text"] == "3 XP to Jun: 1999"
    crew("amend 2 --set player=null --set traits.Piloting=Trained --set career-xp=2")
    sheet = crew.json("sheet Mara")
    assert (sheet["player"], sheet["traits"]["Piloting"]["level"], sheet["balance"]) == (None, "Trained", 47)


def test_a_die_is_amended_in(crew):
    crew("roll Mara Piloting failure")
    crew("end-session --die Mara:Piloting=3")
    assert "Professional → Expert" in crew("amend 6 --die Mara:Piloting=12")
    assert "Expert → Professional" in crew("amend 6 --set dice.Mara.Piloting=4")


def test_a_correction_says_when_it_changes_nothing(crew):
    crew("roll Mara Piloting success")
    assert "No sheet changes" in crew("strike 5")


def test_a_dry_run_and_a_repeated_key_record_nothing(crew):
    assert "Nothing was recorded" in crew("award 1 x --dry-run")
    assert crew.json("award 1 x --key a") == crew.json("award 1 x --key a")
    assert len(crew.json("log")) == 5


def test_something_forgotten_is_recorded_late(crew):
    crew("end-session")
    assert "waiting" in crew("roll Mara Piloting failure --before 5")
    assert "hardwon dismiss 5" in crew("findings")


def test_house_rules_from_the_printed_file_and_from_flags(crew):
    Path("house.toml").write_text(crew("rules").replace("rank = 10", "rank = 8"), encoding="utf-8")
    crew("set-rules house.toml --set gm_less=true --set masteries.Braced=null --set currency=7")
    rules = crew.json("rules")
    assert (rules["costs"]["rank"], rules["gm_less"], rules["currency"]) == (8, True, "7")
    assert "Braced" not in rules["masteries"]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("roll Mara Piloting", "Missing OUTCOME"),
        ("roll Mara Close Quarters failure", "quotes"),
        ("amend 4", "--set KEY=VALUE"),
        ("award 1 x --dryrun", "--dry-run"),
        ("add Oz --player", "requires an argument"),
        ("add Oz --set Recon=Trained --set recon=Expert", "twice"),
        ("add Oz --set =3", "needs a name"),
        ("end-session --die 12", "CHARACTER:ROLL=TOTAL"),
        ("award --data [1", "not valid JSON"),
        ("award --data [1]", "JSON object"),
        ("amend 4 --set " + "a." * 2000 + "b=1", "100 parts"),
        ("shet Mara", "Did you mean sheet"),
        ("undo", "Did you mean strike?"),
        ("end", "Did you mean end-session?"),
        ("--campain x party", "Did you mean --campaign?"),
        ("new Kalisz", "twilight-2000"),
        ("lesson Mara Recon", "Twilight: 2000"),
        ("sheet", "CHARACTER"),
    ],
)
def test_misuse_exits_2(crew, line, told):
    assert told in crew(line, status=2)
    assert len(crew.json("log")) == 4


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("buy Mara Pilotng", "Did you mean Piloting"),
        ("roll Mara Piloting meh", "success"),
        ("award lots x", "Amount"),
        ("award NaN x", "Amount"),
        ("strike four", "Entry"),
        ("amend four --set amount=1", "Entry"),
        ("amend 99 --set amount=1", "99"),
        ("add Oz --set Wanted:knd=bane", "Did you mean kind"),
        ("set-rules missing.toml", "can't be read"),
        ("set-rules --set costs.rnak=1", "Did you mean rank"),
        ("award --data @missing.json", "can't be read"),
        ("quote Mara Recon", "no training"),
    ],
)
def test_a_refusal_exits_1(crew, line, told):
    assert told in crew(line, status=1)
    assert len(crew.json("log")) == 4


def test_amending_the_first_entry_is_refused(crew):
    assert crew.refusal("amend 1 --set game=dnd-5e --json") == ["forbidden"]
