import json
import re

from hardwon.ledger.admin import people

MARKUP = """<img src=x onerror="alert(1)">'&{{ 7*7 }}"""


def test_a_form_sent_twice_records_once(crew, visit):
    form = visit(crew).follow("Award XP")
    for _ in range(2):
        form.press("Award points", amount="2", reason="Docking")
    assert crew.balance("Mara") == 14
    form.open(form.url).press("Award points", amount="2", reason="Docking")
    assert crew.balance("Mara") == 16


def test_a_refusal_is_beside_the_form_which_keeps_what_was_typed(crew, visit):
    form = visit(crew).follow("Award XP")
    refused = form.press("Award points", amount="lots", reason="Docking", characters="id-3")
    assert refused.status == 422 and "Amount must" in refused.alert
    refused.press("Award points", amount="2")
    assert (crew.balance("Mara"), crew.balance("Jun")) == (12, 5) and "Docking" in crew.log()[-1].text


def test_a_refused_character_keeps_its_traits(crew, visit):
    form = visit(crew).follow("Add a character")
    rows = [control.get("name") for control in form.main.iter("input")]
    boon = next(name for name in rows if re.fullmatch(r"traits\.own-boon.*\.key", name))
    typed = {form.name_of("Recon"): "Expert", boon: "Keen Eyes", "opening.balance": "4", "veteran": "true"}
    refused = form.press("Add a character", typed, character="mara")
    assert "Mara" in refused.alert
    refused.press("Add a character", character="Oz")
    assert (crew.level("Oz", "Recon"), crew.trait("Oz", "Keen Eyes").kind, crew.balance("Oz")) == ("Expert", "boon", 4)


def test_a_purchase_from_a_stale_page_is_refused(crew, visit):
    crew.award("Mara", 20)
    review = visit(crew, "Sam").follow("Buy").follow("Buy Piloting")
    crew.buy("Mara", "Piloting")
    assert review.press("Confirm").status == 422 and crew.level("Mara", "Piloting") == "Experienced"


def test_a_player_is_offered_only_their_own_character(crew, visit):
    mine, theirs = crew.roll("Mara", "Recon", "failure"), crew.roll("Jun", "Engineering", "failure")
    jun = visit(crew, "Sam").follow("Party").follow("Jun")
    assert not [button for button in jun.main.iter("button") if "name" in button.attrib]
    assert jun.at(f"chat-{mine.entry}").find(".//button[@title='Take this back']") is not None
    assert jun.at(f"chat-{theirs.entry}").find(".//*[@title='Take this back']") is None


def test_a_player_acts_for_their_own_character_and_may_name_any_other(new_table, visit):
    table = new_table("twilight-2000")
    table.veteran("Vera", player="sam")
    table.veteran("Piotr", player="Kim")
    form = visit(table, "Sam").follow("Change a code")
    assert [each.get("value") for each in form.main.iterfind(".//input[@name='character']")] == ["id-2"]
    assert "Piotr" in form.at("buddy").itertext()
    form.press("Change a code", buddy="id-3")
    assert table.derived("Vera")["buddy"] == "Piotr"


def test_the_gms_pages_turn_a_player_away(crew, visit):
    sam = visit(crew, "Sam")
    for page in ("people", "spreadsheet", "export.jsonl", "export.csv", "log/4/amend", "log/4/forgotten", "do/assign"):
        assert sam.open(f"/c/{crew.id}/{page}").status == 403, page


def test_a_form_leads_back_only_into_its_campaign(crew, visit):
    gm = visit(crew)
    for address in ("//elsewhere.invalid/", "https://elsewhere.invalid/", "/c/other", "javascript:1"):
        form = gm.open(f"/c/{crew.id}/do/award?_next={address}")
        assert form.main.find(".//a[@data-closes]").get("href") == f"/c/{crew.id}"
        fields = {"csrf": form.values("csrf"), "_next": address, "amount": 1, "reason": "Docking"}
        assert form.client.post(form.url.path, data=fields).headers["Location"] == f"/c/{crew.id}"


def test_a_link_with_fields_of_the_wrong_shape_breaks_no_form(new_table, visit):
    table = new_table("twilight-2000")
    table.veteran("Vera")
    table.start()
    gm = visit(table)
    names = ("character", "characters", "trait", "traits", "kind", "opening", "answers", "events", "dice", "rest")
    for value in ("x", -1, True, [["x"]], {"id-2": [1]}, {"x": {"kind": [], "level": {}}}):
        fields = json.dumps(dict.fromkeys(names, value))
        for verb in ("add", "award", "buy", "end-session"):
            assert gm.open(f"/c/{table.id}/do/{verb}?_step=review&_fields={fields}").status == 422, (verb, value)


def test_users_text_stays_text(server, ledger, visit):
    campaign = ledger.create(MARKUP, game="wanderstar")
    traits = {MARKUP: {"kind": "skill", "level": "Trained"}}
    campaign.do("add", character=MARKUP, player=MARKUP, traits=traits, opening={"balance": 30})
    campaign.do("start-session")
    campaign.do("roll", character=MARKUP, trait=MARKUP, outcome="failure")
    campaign.do("award", amount=1, reason=MARKUP)
    people.invite(server.access(campaign), MARKUP)
    gm = visit(campaign)
    form = gm.follow("End the session")
    review = form.press("Review", recovery=MARKUP)
    pages = ["party", "people", "log", "log/5", "log/2/amend", "do/grant", "characters/id-2/buy", "characters/id-2/why"]
    opened = [gm.open(f"/c/{campaign.id}/{page}") for page in pages]
    for page in [gm.open("/"), form, review, *opened, review.press("Confirm")]:
        assert not any("onerror" in element.attrib for element in page.root.iter()), page.url
        assert "alert(1)" in page.html and "'&49" not in page.text, page.url


def test_hidden_marks_never_reach_a_players_browser(new_table, visit):
    """Two campaigns that differ only in marks give a player the same bytes, and the GM different ones."""

    def pages_of(marks):
        table = new_table("gurps-learning")
        table.veteran("Aldo", 3, {"Riding": {"points": 1, "marks": marks}}, player="Sam")
        table.start()
        roll = table.roll("Aldo", "Riding", "failure")
        review = 'do/roll?_step=review&_fields={"character": "Aldo", "trait": "Riding", "outcome": "failure"}'
        strike = f"do/strike?_step=review&entry={roll.entry}"
        window = [f"characters/id-2{part}" for part in ("", "/buy", "/why?of=Riding", "/training?trait=Riding")]
        addresses = [*window, review, strike, "party", "desk", "log", "log/2", f"log/{roll.entry}", "do/roll"]
        chance = rf"[0-9a-f]{{24,}}|<time.*?</time>|{table.name}"
        return [
            [re.sub(chance, "", page.open(f"/c/{table.id}/{address}").html) for address in addresses]
            for page in (visit(table, "Sam"), visit(table))
        ]

    (player, gm), (other_player, other_gm) = pages_of(0), pages_of(1)
    assert player == other_player
    assert "1 mark" in gm[0] and "2 marks" in other_gm[0]
