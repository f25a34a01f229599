"""Adding a character, and replacing one that has fallen."""


def add_form(page, table):
    return page.open(f"/c/{table.id}/do/add")


def own_row(form, kind):
    """The start of the names in the row for an unlisted trait."""
    names = (each.get("name", "") for each in form.main.iter("input"))
    return next(name for name in names if name.startswith(f"traits.own-{kind}")).rpartition(".value")[0]


def test_the_form_shows_the_budget_each_price_and_what_is_left(new_table, visit):
    table = new_table("wrath-and-glory", tier=1)
    form = add_form(visit(table), table)
    assert "Budget 100 XP Spent 0 Left 100" in form.text
    over = form.press("Preview", {form.name_of("Toughness"): "8", form.name_of("Strength"): "3"}, character="Kael")
    assert "creation gives 100" in over.alert and "Strength 10 XP" in over.text and "Over by" in over.text
    review = over.press("Preview", {over.name_of("Toughness"): ""})
    assert "Balance afterwards 90 XP" in review.text and "Strength 3 attribute −10 XP" in review.text


def test_a_talent_has_a_price_box_and_one_tick_lists_it(new_table, visit):
    table = new_table("wrath-and-glory", tier=1)
    form = add_form(visit(table), table)
    row = own_row(form, "talent")
    assert sum(each.get("name", "").endswith(".price") for each in form.main.iter("input")) == 1
    review = form.press("Add a character", {f"{row}.key": "Hardy", f"{row}.value.price": "30"}, character="Kael")
    assert "Hardy talent −30 XP" in review.text and "Add Hardy to the house rules" in review.text
    review.press("Confirm", _also=review.main.find(".//input[@name='_also']").get("value"))
    assert (table.balance("Kael"), table.rules()["talents"]["Hardy"]["price"]) == (70, 30)


def test_a_veteran_with_totals_is_asked_for_its_balance(new_table, visit):
    table = new_table("wanderstar", accounts=["Gold"])
    totals = {"opening.earned": "30", "opening.spent": "10", "opening.accounts.Gold": "7"}
    refused = add_form(visit(table), table).press("Add a character", totals, character="Vet", veteran="true")
    assert "Give the Balance" in refused.alert and not table.sheets()
    assert "Balance must" in refused.press("Add a character", {"opening.balance": "-1"}).alert
    refused.press("Add a character", {"opening.balance": "20"})
    assert (table.balance("Vet"), table.sheet("Vet").accounts) == (20, {"Gold": 7})


def test_what_was_typed_for_a_veteran_is_left_out_of_a_new_character(new_table, visit):
    table = new_table("wanderstar")
    form = add_form(visit(table), table)
    marks = form.name_of("Piloting").replace("level", "marks")
    form.press("Add a character", {marks: "1", "opening.balance": "99"}, character="Mara", veteran="false")
    assert (table.sheet("Mara").status, table.marks("Mara", "Piloting")) == ("creation", 0)


def test_a_fallen_character_is_replaced_in_one_form_with_what_carries_over(new_table, visit):
    table = new_table("dnd-5e", accounts=["Gold"])
    table.add("Bors", player="Sam", opening={"balance": 900, "earned": 900, "accounts": {"Gold": 120}})
    table.start()
    form = visit(table).open(f"/c/{table.id}/characters/id-2").follow("Replace")
    assert "Bors has 120" in form.text
    carried = {"carried_over.points": "900", "carried_over.account-gold": "60"}
    assert "already a character" in form.press("Review", carried, character="Bors").alert and len(table.log()) == 3
    review = form.press("Review", carried, character="Wren", fate="Fell at the ford", takes_the_seat="true")
    assert review.press("Change").values("carried_over.points") == ["900"]
    assert "Wren" in review.press("Confirm").text
    bors, wren = table.sheets()
    assert (bors.status, bors.balance, bors.accounts) == ("retired", 900, {"Gold": 60})
    assert (wren.player, wren.earned, wren.accounts, table.party().present) == ("Sam", 900, {"Gold": 60}, ["Wren"])


def test_a_player_asks_for_a_replacement(crew, visit):
    visit(crew, "Sam").follow("Replace").press("Review", character="Ilse").press("Ask the GM")
    assert [request.action for request in crew.requests()] == ["retire", "add"]
    assert crew.sheet("Mara").status == "active"
