from fractions import Fraction

import pytest

from paravent.engine.secrets.viewpoint import lines_for
from paravent.story.bundles.packing import pack_characters
from paravent.story.outcomes import tell
from paravent.systems.gumshoe.core.assets import Asset
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.views import AssetView
from paravent.text.spans import plain
from tests.systems.gumshoe.moments import ada, ailing, answer, asked, do, edit, mine, played, reason

VIKTOR = mine("name_contact", name="Viktor", points=3)
ANNA = mine("name_cover", name="Anna", points=4)
ALTER = [ailing("dissociation"), do("trigger", target="Ada", ailment="dissociation"), answer(1, 2, actor="Ada")]


def through(name, die, spend=0):
    return mine("test", die, ability="network" if name == "Viktor" else "cover", through=name, spend=spend)


def outcome(table, player):
    lines = lines_for(table.seat(player), table.entry)
    return [plain(line.message, "en") for line in tell(table.system.outcomes, lines).sentences]


def test_a_teammate_learns_nothing_of_them():
    table = played(VIKTOR)
    assert (table.read("Bob"), table.shown("Bob", Asset)) == ([], [])
    table.do(**through("Viktor", 3, spend=1))
    bare = played(mine("test", 3, ability="network", spend=1))
    assert table.read("Bob") == bare.read("Bob")
    assert table.offer("Bob", "test", actor="Bob", through=table.id("Viktor")).refusal.field == "through"


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (through("Viktor", 4), "Ada passes a test thanks to Viktor: Network."),
        (through("Viktor", 3), "Ada calls on Viktor in vain: Network."),
        (through("Anna", 4), "Ada passes a test as Anna: Cover."),
        (through("Anna", 3), "Ada fails a test as Anna: Cover."),
    ],
)
def test_the_outcome_names_it(step, words):
    assert outcome(played(VIKTOR, ANNA, step), "Ada") == [words]


def test_its_player_has_the_odds_of_its_own_pool():
    table = played(mine("name_cover", name="Anna", points=6))
    odds = table.odds("Ada", "test", actor="Ada", ability="cover", through="Anna", spend=2)
    assert odds["success"] == pytest.approx(Fraction(5, 6))


def test_the_game_master_is_asked_once_and_never_about_a_contact():
    assert asked(played(VIKTOR, through("Viktor", 1))) == []
    table = played(ANNA, through("Anna", 1), through("Anna", 1))
    assert asked(table) == ["confirm_blown"]
    table.do(**mine("drop_asset", asset="Anna"))
    assert asked(table) == []


def test_undoing_the_failure_brings_a_blown_identity_back():
    table = played(ANNA, through("Anna", 1, spend=1), answer(blown=True), do("undo"))
    assert (table["Anna"]["blown"], table["Anna"]["pool"]) == (False, 4)


def test_a_demanded_retry_counts_what_an_identity_can_pay():
    again = do("demand_test", targets=["Ada"], ability="cover", retry=True)
    table = played(mine("name_cover", name="Anna", points=6), through("Anna", 1), answer(), again)
    table.do(**answer(3, actor="Ada", through="Anna", spend=1))
    assert table["Anna"]["pool"] == 5


def test_a_team_pool_pays_for_none_of_it():
    pool = ada("fact_finding", ability="law", advantage="team_pool", abilities=["network"], amount=3)
    assert reason(pool, mine("name_contact", name="Viktor", points=7)) == "pool"
    assert played(VIKTOR, pool, through("Viktor", 6, spend=2))["Viktor"]["pool"] == 1


def test_an_alter_does_not_have_the_primary_s_contacts():
    assert reason(VIKTOR, *ALTER, through("Viktor", 6)) == "alters-asset"


@pytest.mark.parametrize(("refill", "left"), [(False, 6 - 3 - 2), (True, 6 - 3)])
def test_the_primary_s_network_follows_the_rule_while_an_alter_is_in_control(refill, left):
    house = [do("set_house", values={"assets_refill": True})] * refill
    steps = (*house, VIKTOR, mine("test", 6, ability="network", spend=2), *ALTER, do("end_operation"))
    assert played(*steps, do("wait", hours=6))["Ada"]["pools"]["network"] == left


def test_an_alter_gets_the_points_of_network_that_experience_buys():
    dissociated, *takes_over = ALTER
    first = (dissociated, edit("Ada", experience=6), mine("advance", ability="network", points=4))
    table = played(*first, *takes_over, VIKTOR, do("wait", hours=6), mine("advance", ability="network", points=2))
    assert (table["Ada bis"]["ratings"]["network"], table["Ada bis"]["pools"]["network"]) == (4 + 2, 4 - 3 + 2)


def test_renaming_keeps_the_points_and_the_names_apart():
    assert played(VIKTOR, mine("rename_asset", asset="Viktor", name="Vik"))["Vik"]["pool"] == 3
    assert reason(VIKTOR, ANNA, mine("rename_asset", asset="Viktor", name="anna")) == "sheet.name-taken"


def test_an_agent_has_forty_at_most():
    forty = [ada("name_contact", name=f"No. {number}") for number in range(40)]
    assert reason(edit("Ada", ratings={"network": 41}), *forty, ada("name_contact", name="More")) == "too-many-assets"


def test_they_go_with_their_agent():
    assert played(VIKTOR, do("remove", target="Ada")).shown("GM", Asset) == []


def rate(table, name, ability, *ratings):
    """None strikes it out. Gives the pool that is left."""
    for rating in ratings:
        others = {key: each for key, each in table[name]["ratings"].items() if key != ability}
        table.do(**edit(name, ratings=others if rating is None else others | {ability: rating}))
    return table[name]["pools"].get(ability, 0)


@pytest.mark.parametrize(("naming", "ability"), [("name_contact", "network"), ("name_cover", "cover")])
@pytest.mark.parametrize("detour", [(2,), (0,), (None,), (2, 4, 1, 9)])
def test_points_given_never_come_back_by_a_lower_rating(naming, ability, detour):
    table = played(mine(naming, name="Viktor", points=5), mine("drop_asset", asset="Viktor"))
    assert rate(table, "Ada", ability, *detour, 6) == 6 - 5


def test_nor_in_a_clone():
    table = played(VIKTOR)
    rate(table, "Ada", "network", 1)
    table.do("clone", target="Ada")
    assert rate(table, "Ada 2", "network", 6) == 6 - 3


@pytest.mark.parametrize("npc", [False, True])
def test_nor_in_another_campaign(npc):
    table, elsewhere = played(VIKTOR, edit("Ada", npc=npc, name="Eve")), played()
    rate(table, "Eve", "network", 2)
    bundle = pack_characters(table.viewpoint("GM"), [table.id("Eve")])
    elsewhere.do("bring_in", bundle=bundle.model_dump(mode="json"))
    assert rate(elsewhere, "Eve", "network", 6) == 6 - 3


def test_nor_through_an_alter():
    table = played(VIKTOR, ANNA)
    rate(table, "Ada", "network", 2)
    for step in ALTER:
        table.do(**step)
    assert table["Ada"]["pools"]["cover"] == 6 - 4
    rate(table, "Ada bis", "network", None, 1)
    table.do("wait", hours=6)
    assert rate(table, "Ada", "network", 6) == 6 - 3


def test_the_refill_option_gives_back_only_what_no_contact_holds():
    table = played(do("set_house", values={"assets_refill": True}), VIKTOR, mine("test", 6, ability="network", spend=2))
    rate(table, "Ada", "network", 1)
    table.do("end_operation")
    assert rate(table, "Ada", "network", 6) == 6 - 3


def test_a_contact_says_which_alter_it_belongs_to():
    table = played(VIKTOR, *ALTER, ANNA | {"points": 1})
    owners = {each.name: each.alter_name for each in table.viewpoint("Ada").find(AssetView)}
    assert owners == {"Viktor": "", "Anna": "Ada bis"}


def test_ranks_that_an_obsession_takes_hide_no_points_given():
    agent = Character.read({"id": "ada", "name": "Ada", "ratings": {"network": 6}, "pools": {"network": 1}})
    assert agent.with_lower_ratings({"network": 3}).overspent == {"network": 3}
