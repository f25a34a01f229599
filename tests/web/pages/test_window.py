"""What a character's Advancement window tells its player."""

from tests.web.pages.reader import words


def offers(page):
    return [each.get("data-name") for each in page.main.iterfind(".//*[@data-name]")]


def test_creation_points_are_shown_and_never_lost_unannounced(new_table, visit):
    table = new_table("void-pirates")
    table.add("Rex", age=25, player="Sam")
    table.add("Ivy", age=20)
    assert "0 XP + 60 Backstory XP" in visit(table, "Sam").follow("Buy").text

    review = visit(table).follow("Start session").press("Review", present="id-2")
    assert "Rex loses 60 unspent Backstory XP" in review.text and not table.party().in_session
    review = review.press("Confirm").follow("Ivy joins the session")
    assert "Ivy loses 30 unspent Backstory XP" in review.text
    assert "Backstory" not in review.press("Confirm").text and table.party().present == ["Rex", "Ivy"]


def test_what_is_nearest_to_being_bought_comes_first(new_table, visit):
    table = new_table("gurps-learning")
    table.veteran("Aldo", 0, {"Bow": {"points": 4}, "Riding": {"points": 4}}, player="Sam")
    table.award("Aldo", "10/3", trait="Riding")
    page = visit(table, "Sam").follow("Buy")
    assert offers(page)[:2] == ["Riding", "Bow"]
    assert "⅔ CP short" in words(page.at("offer-buy-Riding")) and "4 CP short" in words(page.at("offer-buy-Bow"))


def test_a_purchase_that_leaves_the_odds_alone_says_so(new_table, visit):
    table = new_table("void-pirates")
    table.add("Rex", player="Sam")
    assert "Succeeds 16% either way" in words(visit(table, "Sam").follow("Buy").at("offer-buy-STR"))


def test_a_course_is_shown_once_as_its_bar(new_table, visit):
    table = new_table("gurps-learning")
    table.veteran("Aldo", player="Sam")
    table.do("train", character="Aldo", trait="Diplomacy")
    page = visit(table, "Sam")
    assert "Hours of Diplomacy 0 / 240" in page.text and "Course" not in words(page.at("figures"))


def test_a_game_without_points_plans_without_them(new_table, visit):
    table = new_table("call-of-cthulhu")
    table.veteran("Ada", 0, {"Climb": 40}, player="Sam")
    plan = visit(table, "Sam").follow("Plan").press("Plan", goal="Climb 40")
    assert "Ada is there already" in plan.text and "XP" not in plan.text


def test_a_bare_sheet_has_its_roll_buttons_unfolded(new_table, visit):
    table = new_table("call-of-cthulhu")
    table.add("Ada", player="Sam")
    table.start()
    assert "open" in visit(table, "Sam").at("kind-skill").attrib


def test_the_pace_says_what_it_counts(crew, visit):
    assert "XP by session 1 " in visit(crew).open(f"/c/{crew.id}/pace?sessions=1").text
