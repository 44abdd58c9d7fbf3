"""What the tables offer around those who are down or on one's own side, and what they say before time passes."""

import re

import pytest

from tests.web.games.cyber.test_screens import HEIST, edit, playing
from tests.web.people import Table, hidden_field, text_of

pytestmark = pytest.mark.django_db


def unfolded(response):
    """The page without what its closed folds hold."""
    page, depth = "", 0
    for part in re.split(r"(<details[^>]*>|</details>)", response.content.decode()):
        depth += part.startswith("<details") - (part == "</details>")
        page += "" if depth else part
    return page


def button(response, id):
    found = re.search(rf'<button[^>]*id="{id}[^"]*".*?</button>', response.content.decode(), re.DOTALL)
    return " ".join(re.sub(r"<[^>]*>", " ", found[0]).split())


def ticked(table):
    form = table.gm.get("do/start_fight").content.decode()
    return set(re.findall(r'name="fighters" value="(\w+)"[^>]*checked', form))


def create(table, name, **values):
    table.gm.act("create", kind="character", values={"name": name, **values})
    return table.id(name)


def cyber_aftermath(table):
    edit(table, table.id("Kader"), hp=-3)
    table.gm.act("capture", targets=[create(table, "Captive")])
    table.gm.act("end_state", target=table.id("Captive"), state="sedated")
    table.gm.act("clinic", targets=[create(table, "Patient", money=9_000)], clinic="doctor", later=True)
    table.gm.act("fire", [1], targets=[create(table, "Torch", hp=20, nonlethal=30)])
    create(table, "Asleep", nonlethal=30)
    return "Ines", "Kader", "Vigile", "Torch"


def epsilon_aftermath(table):
    edit(table, table.id("Bruno"), hp=-3, bleeding=True)
    edit(table, table.id("Vigile"), hp=-3)
    return "Ada", "Bruno", "Cheffe de quart"


def gumshoe_aftermath(table):
    edit(table, table.id("Max"), pools={"health": -7})
    edit(table, table.id("Garde"), pools={"health": -7})
    table.gm.act("hospitalise", target=table.id("Garde"))
    return "Léna", "Max", "Lieutenant"


def at_peace(system):
    table = Table(system)
    for fight in table.entities("fight"):
        if not fight.over:
            table.gm.act("end_fight", fight=fight.id)
    return table


@pytest.mark.parametrize(
    ("system", "aftermath"),
    [("cyber", cyber_aftermath), ("epsilon", epsilon_aftermath), ("gumshoe", gumshoe_aftermath)],
)
def test_a_new_fight_takes_the_dying_and_not_the_absent_on_its_form_as_by_default(system, aftermath):
    table = at_peace(system)
    expected = set(map(table.id, aftermath(table)))
    assert ticked(table) == expected
    assert table.gm.post("do/start_fight").status_code == 422
    table.gm.act("start_fight")
    assert set(table.entities("fight")[-1].order) == expected


@pytest.fixture
def cyber():
    """Ines is to play, and Kader is dying."""
    table = at_peace("cyber")
    table.gm.act("remove_map")
    edit(table, table.id("Kader"), hp=-9)
    table.gm.act("start_fight", [20, 15, 2], fighters=[table.id(name) for name in ("Ines", "Kader", "Vigile")])
    return table


def test_a_dying_ally_is_offered_help_and_no_weapon(cyber):
    ines, kader, player = cyber.id("Ines"), cyber.id("Kader"), cyber.player("Ines")
    assert "/do/stabilise" in unfolded(player.get("table/stage"))
    stage = playing(player, ines, target=kader)
    assert "/do/stabilise" in unfolded(stage)
    assert "/do/attack" not in unfolded(stage)
    assert "/do/attack" in unfolded(playing(player, ines, target=cyber.id("Vigile")))


def test_the_odds_against_the_fallen_are_of_killing(cyber):
    """At -9 and with no reduction, any hit kills."""
    edit(cyber, cyber.id("Kader"), reduction=0)
    stage = playing(cyber.player("Ines"), cyber.id("Ines"), target=cyber.id("Kader"))
    assert re.search(r"(\d+)% to hit \1% to kill$", button(stage, "attack-"))


def test_first_aid_that_is_out_of_reach_says_so_and_a_grenade_on_an_ally_is_folded():
    table = at_peace("cyber")
    ines, kader = table.id("Ines"), table.id("Kader")
    edit(table, ines, hp=-2)
    table.gm.act("place", target=ines, at="B2")
    table.gm.act("place", target=kader, at="B7")
    stage = playing(table.player("Kader"), kader, target=ines, square="B2")
    assert "Stabilise Ines — Ines is out of reach" in text_of(stage)
    assert "/do/throw" in stage.content.decode()
    assert not re.search("/do/(throw|autofire|attack)", unfolded(stage))


def test_a_round_names_who_may_die_in_it(cyber):
    assert "Kader may die meanwhile." in button(cyber.gm.get(), "next-round")
    assert "Kader may die within a round." in unfolded(cyber.player("Ines").get())
    edit(cyber, cyber.id("Kader"), hp=5)
    assert "may die" not in cyber.gm.text()


def test_each_length_of_time_names_its_own_victims():
    table = at_peace("cyber")
    edit(table, table.id("Kader"), hp=-3)
    page = table.gm.get(HEIST)
    assert button(page, 'wait-1"?(?=" )') == "1 round"
    assert button(page, "wait-1-hour") == "1 hour Kader may die meanwhile."


def test_a_stay_in_a_clinic_is_not_carried_out_until_its_form_has_named_who_may_die():
    table = at_peace("cyber")
    edit(table, table.id("Kader"), hp=-3)
    stay = {"targets": table.id("Ines"), "clinic": "doctor", "days": 1}
    assert table.gm.post("do/clinic", **stay).status_code == 422
    assert table.sheet("Kader").hp == -3
    warning = table.gm.get("do/clinic", odds=1, **stay)
    assert text_of(warning) == "Kader may die meanwhile."
    assert table.gm.post("do/clinic", warned=hidden_field(warning, "warned"), **stay).status_code == 302


def test_the_game_master_reads_who_may_die_before_granting_a_player_time():
    table = at_peace("cyber")
    table.gm.act("remove_map")
    table.gm.act("collapse", [1, 1, 1, 1, 1], targets=[table.id("Kader")])
    edit(table, table.id("Cheffe de poste"), hp=-3)
    table.player("Ines").act("dig_out", actor=table.id("Ines"), target=table.id("Kader"))
    assert button(table.gm.get(), "reply-") == "Let that time pass Cheffe de poste may die meanwhile."
    assert "Cheffe" not in table.player("Ines").text()


def test_a_runner_who_is_down_is_offered_no_check(cyber):
    player, kader = cyber.player("Kader"), cyber.id("Kader")
    assert not re.search("/do/(check|sneak|opposed)", player.get(f"sheets/{kader}").content.decode())
    assert not re.findall(r"/do/(\w+)", player.get("table/stage").content.decode())


@pytest.fixture
def epsilon():
    return at_peace("epsilon")


@pytest.mark.parametrize(("state", "dodges"), [({"hp": 5}, True), ({"hp": -1}, False), ({"stunned": True}, False)])
def test_only_the_able_are_offered_a_dodge(epsilon, state, dodges):
    bruno, player = epsilon.id("Bruno"), epsilon.player("Bruno")
    edit(epsilon, bruno, **state)
    epsilon.gm.act("attack", [3, 4], actor=epsilon.id("Vigile"), target=bruno, weapon="fists")
    prompt = next(each for each in epsilon.entities("prompt") if each.question.do == "defend")
    assert ("Dodge" in player.text("table/waiting")) == dodges
    form = re.search(r'href="([^"]*defend[^"]*)"', player.get("table/waiting").content.decode())[1]
    assert prompt.id in form
    assert ('name="dodge"' in player.get(form).content.decode()) == dodges


def test_an_epsilon_ally_is_not_struck_in_one_tap(epsilon):
    ada, bruno = epsilon.id("Ada"), epsilon.id("Bruno")
    edit(epsilon, bruno, hp=-9, bleeding=True)
    stage = playing(epsilon.gm, ada, target=bruno)
    assert "/do/treat?target" in unfolded(stage)
    assert 'name="weapon"' not in unfolded(stage)
    assert "to kill" in button(stage, "weapon-1")
    assert 'name="weapon"' in unfolded(playing(epsilon.gm, ada, target=epsilon.id("Vigile")))


def test_an_epsilon_round_names_who_may_bleed_to_death(epsilon):
    edit(epsilon, epsilon.id("Bruno"), hp=-9, bleeding=True)
    epsilon.gm.act("start_fight")
    said = "Next round Skips the turns of Ada, Vigile, Cheffe de quart. Bruno may die meanwhile."
    assert button(epsilon.gm.get(), "next-round") == said
    assert "Bruno may die within a round." in epsilon.player("Ada").text()


@pytest.fixture
def gumshoe():
    """Max is bleeding."""
    table = at_peace("gumshoe")
    edit(table, table.id("Max"), pools={"health": -11})
    return table


def test_a_gumshoe_ally_is_not_struck_in_one_tap(gumshoe):
    lena = gumshoe.id("Léna")
    gumshoe.gm.act("start_fight")
    while (turn := gumshoe.entities("fight")[-1].turn) != lena:
        gumshoe.gm.act("end_turn", actor=turn)
    stage = playing(gumshoe.player("Léna"), lena, target=gumshoe.id("Max"))
    assert not re.search("/do/(attack|human_shield|feint|rush_gun)", unfolded(stage))
    assert "to kill" in button(stage, "attack-")
    assert re.search(r"Stop the bleeding of Max — \w", text_of(stage))
    assert "/do/attack" in unfolded(playing(gumshoe.player("Léna"), lena, target=gumshoe.id("Garde")))


def test_the_gumshoe_board_names_the_bleeding_from_the_wait_that_can_kill(gumshoe):
    """A point each half hour, and death at -12."""
    board = gumshoe.gm.text("gumshoe/board")
    assert "10 minutes 1 hour Max may die meanwhile. 1 day Max may die meanwhile." in board


@pytest.mark.parametrize(
    ("game", "name", "kept"), [("epsilon", "Ada", ["declare", "preroll_defence"]), ("cyber", "Kader", [])]
)
def test_a_player_who_is_down_keeps_only_the_shortcuts_that_the_rules_allow(game, name, kept):
    table = Table(game)
    edit(table, table.id(name), hp=-1)
    stage = table.player(name).get("table/stage").content.decode()
    assert re.findall(r"/do/(\w+)", re.search(r'id="all-down".*?</div>', stage)[0]) == kept
