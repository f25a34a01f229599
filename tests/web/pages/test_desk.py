"""Corrections, requests, findings, house rules and the log."""

import re


def entry(page, receipt):
    return page.open(f"{page.follow('Log').url.path}/{receipt.entry}")


def test_a_strike_and_its_restore_show_their_consequences_first(crew, visit):
    award = crew.award("Jun", 7)
    crew.buy("Jun", "Recon")
    review = entry(visit(crew), award).follow("Strike")
    assert "Jun is 7 XP in debt" in review.text and "XP 0 → -7" in review.text and crew.balance("Jun") == 0
    struck = review.press("Give a reason").press("Review", reason="Wrong table").press("Confirm")
    assert crew.balance("Jun") == -7 and "Wrong table" in crew.log()[-1].text
    struck.follow("Restore").press("Confirm")
    assert crew.balance("Jun") == 0


def test_an_amendment_changes_only_what_was_edited(crew, visit):
    form = entry(visit(crew), crew.award("Jun", 7)).follow("Amend")
    review = form.press("Review", amount="2")
    assert "XP 10 → 5" in review.text
    assert review.press("Change").values("amount") == ["2"]
    amended = review.press("Confirm")
    assert (crew.balance("Jun"), crew.balance("Mara")) == (5, 12)
    assert "Before it was amended 7 XP to Jun" in amended.text


def test_a_forgotten_roll_leaves_a_die_that_the_finding_leads_to(crew, visit):
    form = entry(visit(crew), crew.end()).follow("Add something forgotten").follow("Record a roll")
    review = form.press("Review", character="id-2", trait="Piloting", outcome="failure")
    assert "Waiting:" in review.text
    die = review.press("Confirm").follow("Desk").follow("Enter the die")
    desk = die.press("Review", {"dice.id-2.Piloting": "12"}).press("Confirm")
    assert crew.level("Mara", "Piloting") == "Experienced" and "Nothing waits for you" in desk.text


def test_a_reopened_session_keeps_the_dice_of_its_end(crew, visit):
    crew.roll("Mara", "Piloting", "failure")
    review = entry(visit(crew), crew.end(dice={"Mara": {"Piloting": 12}})).follow("Strike")
    assert "This reopens session 1" in review.text
    form = review.press("Confirm").follow("Party").follow("End the session")
    assert "Keep 12" in form.html
    form.press("Review").press("Confirm")
    assert crew.level("Mara", "Piloting") == "Experienced"


def test_a_reopened_session_keeps_the_answers_of_its_end(new_table, visit):
    table = new_table("wrath-and-glory")
    table.veteran("Mara")
    table.start()
    table.strike(table.end(quality="great"))
    assert visit(table).follow("End the session").values("quality") == ["great"]


def test_a_reopened_session_takes_no_answers_from_a_later_one_that_was_undone(new_table, visit):
    table = new_table("wrath-and-glory")
    table.veteran("Mara")
    table.start()
    entries = table.end(quality="great"), table.start(), table.end()
    for each in reversed(entries):
        table.strike(each)
    assert visit(table).follow("End the session").values("quality") == ["great"]


def test_a_debt_is_settled_from_its_finding(crew, visit):
    award = crew.award("Jun", 7)
    crew.buy("Jun", "Recon")
    crew.strike(award)
    desk = visit(crew).follow("Desk")
    assert "Jun buys Recon" in desk.text
    desk.press("Accept as it is")
    assert (crew.findings(), crew.balance("Jun")) == ([], -7)
    desk.follow("Award the difference").press("Award points", reason="Let it stand")
    assert (crew.balance("Jun"), crew.balance("Mara")) == (0, 12)


def test_a_judged_purchase_is_asked_for_and_can_be_declined(crew, visit):
    form = visit(crew, "Sam").follow("Buy").follow("Boon")
    asked = form.press("Review", trait="Keen Eyes").press("Ask the GM")
    assert "It waits for the GM" in asked.text
    visit(crew).follow("Desk").press("Decline", reason="Not yet")
    assert (crew.requests(), crew.balance("Mara")) == ([], 12)
    assert "Not yet" in asked.open(asked.url).html


def test_house_rules_are_changed_in_the_form_or_as_toml(crew, visit):
    before, form = crew.rules(), visit(crew).follow("Desk").follow("House rules")
    refused = form.press("Review", {"costs.rank": "-8"}, session_xp="2")
    assert "Costs › Rank must not be below 0" in refused.alert and refused.values("session_xp") == ["2"]
    refused.press("Review", {"costs.rank": "8"}, as_toml="[costs]\nboon = 4").press("Confirm")
    assert crew.rules() == {**before, "session_xp": 2, "costs": {**before["costs"], "rank": 8, "boon": 4}}


def test_the_log_is_filtered_and_paged(crew, visit):
    for number in range(60):
        crew.do("award", characters=["Jun" if number % 20 else "Mara"], amount=1, reason=f"Deed {number}")

    def deeds(page):
        return [int(number) for number in re.findall(r"Deed (\d+)", page.text)]

    log = visit(crew, "Sam").follow("Log")
    assert deeds(log) + deeds(log.follow("Older")) == list(reversed(range(60)))
    assert deeds(log.press("Search", character="id-2")) == [40, 20, 0]
    assert deeds(log.press("Search", words="DEED 17", action="award")) == [17]
    assert "No entry matches" in log.press("Search", action="corrected").text


def test_training_is_priced_for_a_player_and_started_by_the_gm(new_table, visit):
    table = new_table("gurps-learning")
    table.add("Aldo", player="Sam")
    prices = visit(table, "Sam").follow("Train").press("Show prices", trait="Riding")
    assert re.search(r"Private Ask for it The course Fee .*\$3,120", prices.text) and "Start" not in prices.text
    training = visit(table).open(prices.url).follow("Start: Private").press("Confirm")
    training.follow("Downtime").press("Record", weeks="2")
    assert table.trait("Aldo", "Riding").restricted == 1
    assert "1 CP restricted" in prices.follow("Buy").text
