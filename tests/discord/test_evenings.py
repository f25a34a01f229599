"""Each evening is played twice: in Discord by commands and buttons alone, and through Python."""

import pytest

from hardwon.ledger.results import plain
from hardwon.ledger.views import declarations

pytestmark = pytest.mark.slow


@pytest.fixture
def evening(community, new_table):
    """Gives two players in Discord, and the twin campaign. Afterwards the two must stand alike."""
    pairs = []

    def begin(game, **rules):
        played, twin = new_table(game, **rules), new_table(game, **rules)
        community.link(played)
        pairs.append((played, twin))
        return community.player("Sam"), community.player("Kim"), twin

    yield begin
    ((played, twin),) = pairs
    assert standing(played) == standing(twin)
    assert not played.party().in_session


def standing(table):
    sheets = [each.model_dump(exclude={"id"}) for each in table.sheets()]
    sessions = [each.model_dump(include={"number", "table", "title", "present"}) for each in table.sessions()]
    return plain([sheets, sessions, table.party().model_dump(), table.finding_codes(), table.requests()])


def approve(gm, asked):
    return gm.confirm(gm.press(asked, "Approve…"))


def create(gm, player, **options):
    return approve(gm, player.confirm(player("do add", **options)))


def to_review(gm, page):
    while "Next" in page.buttons:
        page = gm.press(page, "Next")
    return gm.press(page, "Review")


def test_wanderstar(evening, gm):
    sam, kim, t = evening("wanderstar")
    create(gm, sam, character="Mara", traits="Piloting=Professional; Wanted:kind=bane")
    create(gm, kim, character="Jun", traits="Engineering=Expert")
    t.add("Mara", {"Piloting": "Professional", "Wanted": {"kind": "bane"}}, player="Sam")
    t.add("Jun", {"Engineering": "Expert"}, player="Kim")

    kim.press(gm("start-session", present="Mara", title="The Salt Gate"), "Join")
    sam("roll", trait="Piloting", outcome="failure")
    sam.press(sam("roll", trait="Recon", outcome="failure"), "Take it back")
    kim("roll", trait="Engineering", outcome="f")
    sam("do invoke-bane", trait="Wanted")
    gm("award", amount=2, reason="Saved the colony")
    t.start(title="The Salt Gate")
    t.roll("Mara", "Piloting", "failure")
    t.roll("Jun", "Engineering", "failure")
    t.do("invoke-bane", character="Mara", trait="Wanted")
    t.do("award", amount=2, reason="Saved the colony")

    dice = gm("end-session")
    sam.type(sam.press(dice, "My part"), "Type my totals", 12)
    recovery = gm.press(gm.type(dice, "Type totals", 3), "Next")
    recap = gm.confirm(to_review(gm, gm.type(recovery, "Write…", "The drive")))
    assert "Mara's Piloting rises to Expert" in recap.said
    t.end(dice={"Mara": {"Piloting": 12}, "Jun": {"Engineering": 3}}, recovery="The drive")

    approve(gm, sam.confirm(sam.fill(sam.pick(sam("buy"), "Wanted"), "Paid the bounty")))
    t.do("remove-bane", character="Mara", trait="Wanted", reason="Paid the bounty")
    sam.confirm(sam.pick(sam("buy"), "Recon"))
    kim.confirm(kim.press(kim("plan", goal="Recon Experienced"), "Buy it all…"))
    for character in ("Mara", "Jun", "Jun"):
        t.buy(character, "Recon")


def test_wrath_and_glory(evening, gm):
    sam, kim, t = evening("wrath-and-glory")
    create(gm, sam, character="Kael", faction="Astra Militarum", traits="Toughness=3; Stealth=1")
    create(gm, kim, character="Nix", faction="Scum", traits="Cunning=3")
    t.add("Kael", {"Toughness": 3, "Stealth": 1}, player="Sam", faction="Astra Militarum")
    t.add("Nix", {"Cunning": 3}, player="Kim", faction="Scum")

    started = gm("start-session", dice="Kael:objective=4; Nix:objective=2")
    if started.private:
        gm.confirm(started)
    gm("gm complete-objective", character="Kael")
    kim("do adjust", meter="wrath", by=-1)
    gm("award", amount=90, reason="Closed the rift")
    gm.confirm(to_review(gm, gm.pick(gm("end-session"), "Great")))
    t.start(dice={"Kael": {"objective": 4}, "Nix": {"objective": 2}})
    t.do("complete-objective", character="Kael")
    t.do("adjust", character="Nix", meter="wrath", by=-1)
    t.do("award", amount=90, reason="Closed the rift")
    t.end(quality="great")

    sam.confirm(sam("buy", trait="Toughness"))
    approve(gm, kim.confirm(kim("do ascend", package="Perfidious Wretch")))
    t.buy("Kael", "Toughness")
    t.do("ascend", character="Nix", package="Perfidious Wretch")


def test_gurps(evening, gm, community):
    sam, _, t = evening("gurps-learning")
    create(gm, sam, character="Aldo", traits="DX=12; Broadsword=12; Riding:points=1")
    t.add("Aldo", {"DX": 12, "Broadsword": 12, "Riding": {"points": 1}}, player="Sam")

    gm("start-session")
    sam("roll", trait="Broadsword", outcome="failure")
    gm("roll", character="Aldo", trait="Riding", outcome="failure", blind=True)
    gm("award", amount=5, reason="Broke the siege", category="milestone")
    gm.confirm(to_review(gm, gm("end-session")))
    t.start()
    t.roll("Aldo", "Broadsword", "failure")
    t.roll("Aldo", "Riding", "failure", blind=True)
    t.do("award", amount=5, reason="Broke the siege", category="milestone")
    t.end()

    sam.confirm(sam("buy", trait="Broadsword"))
    course = sam("ask train", trait="Diplomacy", intensity="half")
    assert "Fee" in course.text
    approve(gm, sam.confirm(course))
    gm("gm downtime", weeks=3)
    t.buy("Aldo", "Broadsword")
    t.do("train", character="Aldo", trait="Diplomacy", intensity="half")
    t.do("downtime", weeks=3)


def test_void_pirates(evening, gm):
    sam, kim, t = evening("void-pirates")
    create(gm, sam, character="Rex", age=25, traits="STR=12; Melee=2")
    create(gm, kim, character="Ivy", age=22)
    sam.confirm(sam("buy", trait="STR"))
    t.add("Rex", {"STR": 12, "Melee": 2}, player="Sam", age=25)
    t.add("Ivy", player="Kim", age=22)
    t.buy("Rex", "STR")

    joining = kim.press(gm.confirm(gm("start-session", present="Rex")), "Join")
    assert "Backstory" in joining.text
    kim.confirm(joining)
    sam("roll", tn="difficult", outcome="success")
    kim("roll", tn=18, total=17)
    gm("gm bonus", amount=30, reason="Emptied the vault")
    gm.confirm(to_review(gm, gm("end-session")))
    t.start()
    t.do("roll", character="Rex", tn="difficult", outcome="success")
    t.do("roll", character="Ivy", tn=18, total=17)
    t.do("bonus", amount=30, reason="Emptied the vault")
    t.end()

    sam.confirm(sam("buy", trait="Melee"))
    t.buy("Rex", "Melee")


def test_twilight_2000(evening, gm):
    sam, kim, t = evening("twilight-2000")
    create(gm, kim, character="Piotr", traits="AGL=A; Tech=B; Sniper")
    create(gm, sam, character="Vera", traits="EMP=B", buddy="Piotr")
    t.add("Piotr", {"AGL": "A", "Tech": "B", "Sniper": {}}, player="Kim")
    t.add("Vera", {"EMP": "B"}, player="Sam", buddy="Piotr")

    gm("start-session")
    gm("award", amount=3, reason="The bridge")
    for trait in ("Recon", "CUF"):
        sam("roll", trait=trait, outcome="success")
    t.start()
    t.do("award", amount=3, reason="The bridge")
    for trait in ("Recon", "CUF"):
        t.roll("Vera", trait, "success")

    questions = {key: label[:60] for key, label in gm_questions(t).items()}
    page = gm("end-session")
    own = sam.pick(sam("answer"), questions["danger"], questions["buddy"])
    sam.type(sam.type(own, "Type my totals", 1), "Type my totals", 2)
    page = gm.pick(page, f"Piotr: {questions['new-hex']}")
    assert "Answered by their players: Vera" in page.text
    page = gm.press(page, "Next")
    assert "Vera, EMP: 2" in page.text
    page = gm.press(gm.pick(gm.press(page, "Next"), gm_questions(t, "events")["victory"][:60]), "Next")
    gm.confirm(to_review(gm, gm.pick(gm.press(page, "Next"), "Yes")))
    answers = {"Vera": ["danger", "buddy"], "Piotr": ["new-hex"]}
    t.end(answers=answers, dice={"Vera": {"CUF": 1, "EMP": 2}}, events=["victory"], rest=True)

    sam.confirm(sam.pick(sam("buy"), "Recon"))
    t.buy("Vera", "Recon")


def gm_questions(table, field="answers"):
    return declarations.action(table._access, "end-session").choices[field]


def test_a_community_night_with_two_tables(evening, gm, community):
    sam, kim, t = evening("dnd-5e", accounts=["Gold"])
    role = community.build(lambda: community.guild.create_role("Game Masters"))
    community.link(community.ledger.campaigns()[0], gm_role=role)
    second, lee = community.member("dana", role), community.player("Lee")
    second("join", name="Dana")
    for player, name, character in ((sam, "Sam", "Mara"), (kim, "Kim", "Jun"), (lee, "Lee", "Oz")):
        create(gm, player, character=character)
        t.add(character, player=name)

    gm.channel = sam.channel = kim.channel = north = community.thread("north")
    second.channel = lee.channel = south = community.thread("south")
    gm("gm table", name="North")
    second("gm table", name="South")
    started = gm("start-session", title="The Salt Gate")
    lee.press(second("start-session"), "Join")
    for player in (sam, kim):
        player.press(started, "Join")
    second("award", amount=500, reason="The ogre")
    approve(gm, kim.confirm(kim("ask award", amount=25, reason="A scene in town")))
    t.start(table="North", present=["Mara", "Jun"], title="The Salt Gate")
    t.start(table="South", present=["Oz"])
    t.award("Oz", 500)
    t.award("Jun", 25)

    rewards = gm.type(gm.press(gm("end-session"), "Next"), "Write…", "300; 45 Gold shared; 10 Gold to Oz")
    gm.confirm(to_review(gm, rewards))
    second.confirm(to_review(second, second("end-session")))
    sam.confirm(sam("spend", amount="2.5", reason="Rope"))
    t.do("award", amount=300, reason="Rewards", table="North")
    t.do("award", amount=45, reason="Rewards", table="North", account="Gold", split=True)
    t.award("Oz", 10, account="Gold")
    for table in ("North", "South"):
        t.end(table=table)
    t.do("charge", character="Mara", amount=2.5, reason="Rope", account="Gold")
    assert ("The ogre" in community.said(north), "The ogre" in community.said(south)) == (False, True)
