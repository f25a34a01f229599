"""Asking the GM, and settling what was asked."""

import json


def ask_for_xp(table, player, amount=2):
    return table.as_player(player).do("ask", action="award", fields={"amount": amount, "reason": "A scene in town"})


def test_the_desk_shows_all_that_a_veteran_would_bring(crew, visit):
    crew.as_player("Sam").veteran("Rich", 1_000_000, {"Piloting": "Expert"})
    desk = visit(crew).follow("Desk")
    assert "Balance afterwards 1000000 XP" in desk.text.replace(",", "") and "Piloting Expert" in desk.text
    desk.press("Approve")
    assert crew.balance("Rich") == 1_000_000


def test_an_approval_pays_only_the_price_that_the_desk_showed(crew, visit):
    crew.as_player("Sam").buy("Mara", "Keen Eyes", kind="boon")
    desk = visit(crew).follow("Desk")
    assert "XP 12 → 7" in desk.text
    crew.do("set-rules", rules={"costs": {"boon": 12}})
    assert "12 XP, not 5" in desk.press("Approve").alert and crew.balance("Mara") == 12


def test_one_tick_at_the_desk_lists_an_approved_talent(new_table, visit):
    table = new_table("wrath-and-glory")
    table.veteran("Kael", 50, player="Sam")
    table.as_player("Sam").buy("Kael", "Hardy", kind="talent", price=30)
    desk = visit(table).follow("Desk")
    desk.press("Approve", _also=desk.main.find(".//input[@name='_also']").get("value"))
    assert (table.balance("Kael"), table.rules()["talents"]["Hardy"]["price"]) == (20, 30)


def test_a_player_asks_for_xp_is_warned_of_asking_twice_and_withdraws(crew, visit):
    form = visit(crew, "Sam").follow("More").follow("Award points")
    review = form.press("Review", amount="2", reason="A scene in town")
    assert "XP 12 → 14" in review.text
    review.press("Ask the GM")
    twice = form.open(form.url).press("Review", amount="2", reason="A scene in town")
    assert "You have already asked for this" in twice.text
    more = twice.press("Ask again")
    assert "asks for the same" in visit(crew).follow("Desk").text
    more.press("Withdraw")
    assert [entry.settled for entry in crew.log() if entry.action == "award"] == ["withdrawn", None]
    assert "withdrawn" in more.follow("Log").text and crew.balance("Mara") == 12


def test_a_player_spends_an_account_but_asks_for_a_cost_in_points(new_table, visit):
    table = new_table("wanderstar", accounts=["Gold"])
    table.add("Mara", player="Sam", opening={"balance": 5, "accounts": {"Gold": 10}})
    form = visit(table, "Sam").follow("Charge points")
    form.press("Charge points", amount="4", reason="Rope", account="Gold")
    assert table.sheet("Mara").accounts == {"Gold": 6}
    form.press("Charge points", amount="1", reason="A favour").press("Ask the GM")
    assert (table.balance("Mara"), [each.action for each in table.requests()]) == (5, ["charge"])


def test_a_refusal_for_want_of_a_rest_offers_to_ask_for_one(new_table, visit):
    table = new_table("twilight-2000")
    table.veteran("Vera", 20, player="Sam")
    table.start()
    table.roll("Vera", "Recon", "success")
    address = f"/c/{table.id}/do/buy?_step=review&_fields={json.dumps({'character': 'Vera', 'trait': 'Recon'})}"
    visit(table, "Sam").open(address).follow("Ask the GM for a rest").press("Ask the GM")
    desk = visit(table).follow("Desk")
    assert "Resting no → yes" in desk.text
    desk.press("Approve")
    assert table.buy("Vera", "Recon").status == "recorded"


def test_a_course_is_asked_for_from_its_quote(new_table, visit):
    table = new_table("gurps-learning")
    table.add("Aldo", player="Sam")
    prices = visit(table, "Sam").follow("Train").press("Show prices", trait="Riding")
    prices.follow("Ask for it: Private").press("Ask the GM")
    desk = visit(table).follow("Desk")
    assert "$3,120" in desk.text
    desk.press("Approve")
    assert table.derived("Aldo")["course"]


def test_many_requests_are_settled_at_once(crew, visit):
    entries = [str(ask_for_xp(crew, *each).entry) for each in (("Sam", 2), ("Kim", 1), ("Sam", 5), ("Kim", 9))]
    desk = visit(crew).follow("Desk")
    assert "Nothing is ticked" in desk.press("Review approving").alert
    review = desk.press("Review approving", request=entries[:3])
    assert "Mara XP 12 → 19 Jun XP 3 → 4" in review.text and len(crew.requests()) == 4
    review.press("Confirm")
    desk.press("Review declining", request=entries[3:], reason="Too much").press("Confirm")
    assert (crew.balance("Mara"), crew.balance("Jun"), crew.requests()) == (19, 4, [])


def test_a_late_tap_reaches_the_desk_with_what_it_would_change(crew, visit):
    crew.end()
    crew.as_player("Sam").roll("Mara", "Piloting", "failure", session=1)
    desk = visit(crew).follow("Desk")
    assert "Piloting marks 0 → 1" in desk.text
    desk.press("Approve").press("Roll for me")
    assert (crew.findings(), crew.marks("Mara", "Piloting")) == ([], 0)


def test_a_game_files_waiting_die_is_settled_in_one_tap(new_table, visit):
    table = new_table("call-of-cthulhu")
    table.veteran("Harvey")
    table.start()
    table.roll("Harvey", "Listen", "success", before=table.end(develop=True).entry)
    assert table.finding_codes() == ["waiting"]
    visit(table).follow("Settle it").press("Roll for me")
    assert table.findings() == []


def test_a_debt_in_an_account_is_made_good_in_that_account(new_table, visit):
    table = new_table("wanderstar", accounts=["Gold"])
    table.veteran("Mara")
    award = table.award("Mara", 5, account="Gold")
    table.do("charge", character="Mara", amount=5, reason="Rope", account="Gold")
    table.strike(award)
    visit(table).follow("Settle it").follow("Award the difference").press("Award points", reason="Let it stand")
    assert (table.findings(), table.balance("Mara")) == ([], 0)


def test_an_entry_offers_only_the_corrections_that_would_work(crew, visit):
    bought, asked, first_end = crew.buy("Mara", "Recon"), ask_for_xp(crew, "Sam"), crew.end()
    approved, rules = crew.do("approve", entry=asked.entry), crew.do("set-rules", rules={"session_xp": 2})
    crew.play()
    gm = visit(crew)

    def offers(receipt):
        text = gm.open(f"/c/{crew.id}/log/{receipt.entry}").text
        return [word for word in ("Amend", "Strike") if word in text]

    assert [offers(each) for each in (bought, asked, rules)] == [["Strike"]] * 3
    assert (offers(approved), offers(first_end)) == (["Amend", "Strike"], ["Amend"])
    assert offers(crew.strike(bought)) == offers(bought) == []


def test_the_entry_that_declines_a_request_says_what_was_asked(crew):
    asked = crew.as_player("Sam").buy("Mara", "Keen Eyes", kind="boon")
    declined = crew.do("decline", entry=asked.entry, reason="Not yet")
    assert declined.text == f"Request {asked.entry} is declined (Not yet): Mara buys Keen Eyes for 5 XP"
