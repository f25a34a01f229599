import pytest


@pytest.fixture
def marches(sh):
    """Two tables of one campaign with gold, both open."""
    sh("new Marches --game twilight-2000")
    sh("set-rules --set accounts=Gold")
    for name, player in (("Vera", "Sam"), ("Piotr", "Kim"), ("Oz", "Lee")):
        sh(f"add {name} --player {player}")
    sh('start-session --table North --present Vera,Piotr --title "The Salt Gate" --date 2026-03-04')
    sh("start-session --table South --present Oz")
    return sh


def test_tables_are_listed_and_all_means_one_tables_characters(marches):
    assert "sessions 1 and 2 are open" in marches("party")
    marches("end-session --table North --answers all=danger")
    assert [marches.json(f"sheet {name}")["balance"] for name in ("Vera", "Piotr", "Oz")] == [2, 2, 0]
    assert all(words in marches("sessions") for words in ("The Salt Gate", "2026-03-04", "South", "Vera, Piotr"))
    assert [each["table"] for each in marches.json("sessions Oz")] == ["South"]
    assert "Vera: +2 XP" in marches("recap")
    assert "still open" in marches("recap 2", status=1)


def test_an_account_is_shown_and_explained(marches):
    marches("award 45 Loot --account gold --split --table North")
    marches("charge Vera 2.5 Rope --account Gold --as-player Sam")
    assert "20 Gold" in marches("sheet Vera")
    assert "Gold" in marches("party")
    assert marches("why Vera gold").splitlines()[-1].split()[1:] == ["-2½", "20", "Rope"]


def test_a_player_asks_and_withdraws(marches):
    asked = marches.json('ask award 2 "A scene in town" --set account=Gold --as-player Sam')
    assert asked["status"] == "pending"
    assert marches.refusal(f"withdraw {asked['entry']} --as-player Kim --json") == ["not-allowed"]
    marches(f"withdraw {asked['entry']} --as-player Sam")
    assert "2 Gold to Vera: A scene in town (withdrawn)" in marches("log Vera")


def test_a_late_roll_names_its_session(marches):
    marches("end-session --table South")
    assert "It waits for the GM" in marches("roll Oz Recon success --session 2 --as-player Lee")
    assert marches.refusal("roll Oz Recon success --session 1 --json") == ["wrong-time"]


def test_rewards_and_the_end_are_recorded_whole_and_once(marches):
    line = 'end-session --table North --reward 3 --reward "9 Gold shared" --key tonight'
    entries = len(marches.json("log"))
    marches(f"{line} --die Vera:CUF=99", status=1)
    marches(f"{line} --dry-run")
    assert len(marches.json("log")) == entries
    assert marches.json(line) == marches.json(line)
    assert len(marches.json("log")) == entries + 3
    assert (marches.json("sheet Vera")["balance"], marches.json("sheet Vera")["accounts"]) == (4, {"Gold": 4.5})


def test_only_the_price_that_was_seen_is_paid(crew):
    crew("end-session")
    assert "--expect-price 10" in crew("buy Mara Recon --dry-run")
    assert crew.refusal("buy Mara Recon --expect-price 9 --json") == ["changed"]
    crew("buy Mara Recon --expect-price 10")


def test_a_plans_steps_are_bought_together_or_not_at_all(crew):
    crew("end-session")
    assert "cannot-afford" in crew.refusal("plan Mara Recon=Expert Engineering=Expert --runs 5 --buy --json")
    assert "Recon" not in crew.json("sheet Mara")["traits"]
    assert len(crew.json("plan Mara Recon=Professional --runs 5 --buy")) == 3
    assert crew.json("sheet Mara")["traits"]["Recon"]["level"] == "Professional"
