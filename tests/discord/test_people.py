from hardwon.ledger.admin import people
from hardwon.ledger.discord import places


def test_a_code_links_once_and_makes_its_user_the_gm(community, gm, new_table):
    table = new_table("wanderstar")
    assert gm.actor.available_commands(gm.channel) == ("link",)
    assert community.member("sam").actor.available_commands(gm.channel) == ()
    code = places.new_code(community.access(table), "Robin")
    assert "wrong, used" in gm("link", code="ABCD-EFGH-JKMN").text
    assert "is played in this server" in gm("link", code=f" {code.lower()} ").said
    assert "wrong, used" in gm("link", code=code).text
    gm.confirm(gm("do add", character="Mara"))
    assert table.log()[-1].by == "Robin"


def test_nobody_sees_anything_until_a_gm_lets_them_in(community, crew, gm, kim):
    sam = community.member("sam")
    assert ("/join" in sam("sheet", character="Mara").text, sam.completions("sheet", "character")) == (True, [])
    asked = sam("join", name="Sam")
    assert "yet to let you in" in sam("party").text
    assert "Only the GM" in kim.press(asked, "Let in").text
    warned = gm.press(asked, "Let in")
    assert "plays Mara" in warned.text
    gm.press(warned, "Let them in")
    assert (asked.buttons, "Piloting Professional" in sam("sheet").text) == ([], True)
    people.revoke(community.access(crew), "Sam")
    assert "not in this campaign" in sam("sheet").text


def test_a_person_is_their_account_and_never_their_name(community, sam, gm):
    namesake = community.member("sam")
    assert "not in this campaign" in namesake("roll", character="Mara", trait="Piloting", outcome="failure").text
    gm.press(namesake("join", name="Sam"), "Turn away")
    assert "not in this campaign" in namesake("sheet").text


def test_a_role_makes_a_gm_for_as_long_as_it_is_held(community, crew):
    assert "everyone" in community.link(crew, gm_role=community.guild.default_role).text
    role = community.build(lambda: community.guild.create_role("Game Masters"))
    community.link(crew, gm_role=role)
    dana = community.member("dana", role)
    dana("join", name="Dana")
    assert "Well met" in dana("award", amount=1, reason="Well met").said
    assert "a day" in dana("web").text
    community.env.backend.get_guild(community.guild.id).members[dana.actor.id].role_ids.clear()
    assert "is for the GM" in dana("award", amount=1, reason="Again").text


def test_a_role_does_not_hand_over_a_name_that_is_taken(community, crew, sam, gm):
    role = community.build(lambda: community.guild.create_role("Game Masters"))
    community.link(crew, gm_role=role)
    namesake = community.member("another-sam", role)
    asked = namesake("join", name="sam")
    assert "yet to let you in" in namesake("sheet").text
    assert "plays Mara" in gm.press(asked, "Let in").text
    assert "You are in as Sam B" in namesake("join", name="Sam B").text


def test_linking_a_server_names_the_channels_that_keep_another_campaign(community, crew, gm, new_table):
    gm("gm table", name="North")
    assert community.link(crew).private is None
    linked = community.link(new_table("void-pirates"))
    assert ("#table" in linked.text, "#table" in linked.said, "Wanderstar" in gm("party").text) == (True, False, True)


def test_the_link_for_the_web_is_private_and_signs_that_person_in(community, sam):
    answer = sam("web")
    token = answer.text.rpartition("/join/")[2].rstrip(">")
    (holder,) = people.holders(community.ledger, [token])
    assert (holder.person.name, holder.person.gm, answer.public) == ("Sam", False, None)
    community.address = None
    assert "only from the computer" in sam("web").text


def test_channels_of_one_server_can_play_different_games(community, crew, sam, gm, new_table):
    rolled = sam("roll", trait="Piloting", outcome="failure")
    pirates = new_table("void-pirates")
    pirates.add("Rex", age=25)
    pirates.start()
    gm.channel = community.thread("pirates")
    community.link(pirates, only_here=True)
    assert "Rex" in gm("roll", character="Rex", tn=18, total=17).said
    assert "no such command" in gm("do invoke-bane", trait="Wanted").text
    assert "has no tn option" in sam("roll", trait="Piloting", outcome="failure", tn=3).text
    gm.channel = community.channel
    community.link(pirates)
    assert "no longer linked" in gm.press(rolled, "Take it back").text
