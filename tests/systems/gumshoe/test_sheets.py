"""What each seat reads and edits of a sheet and of what hangs on it, and what goes when the sheet does."""

import pytest

from paravent.engine.secrets.unfiltered import unfiltered
from paravent.systems.gumshoe.chases.lead import Chase
from paravent.systems.gumshoe.core.conditions import State
from paravent.systems.gumshoe.core.pending_bonuses import Edge
from paravent.systems.gumshoe.core.pools import TeamPool
from paravent.systems.gumshoe.core.team_heat import HeatMark, Team
from paravent.systems.gumshoe.core.trust_ties import Tie
from paravent.systems.gumshoe.sheet import Alter, Character
from paravent.text.message import Refusal
from tests.systems.gumshoe.moments import FIGHT, TRUSTED, ada, ailing, do, drive, edit, played

IN_SIGHT = {"at", "on_map", "name", "npc", "side", "condition", "wielded", "short_of_air"}


def seen(table, player, kind):
    return table.shown(player, kind)


def imagined(table, player, kind):
    """The world on which this seat's odds run."""
    viewpoint = table.viewpoint(player)
    known = (each.as_known_by(viewpoint.seat, unfiltered(viewpoint)) for each in unfiltered(viewpoint).find(kind))
    return [each for each in known if each]


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("Bob", IN_SIGHT | {"mind", "hit_threshold", "armour"}),
        ("Guard", IN_SIGHT | {"hit_threshold", "armour", "ratings", "pools", "overspent"}),
        ("Thug", IN_SIGHT),
    ],
)
def test_what_a_player_reads_of_another_sheet(name, fields):
    table = played(edit("Guard", open_sheet=True))
    assert table.shown_of("Ada", table.id(name)).keys() - {"id", "kind"} == fields


def test_a_player_reads_their_own_sheet_but_for_the_game_masters_part():
    table = played()
    own = table.shown_of("Ada", table.id("Ada"))
    assert {"pools", "ailments", "mind", "hit_threshold"} <= own.keys()
    assert own.keys().isdisjoint(("gm_notes", "alertness", "inhuman", "hunted"))
    assert table.shown_of("Ada", table.id("Shadow")) is None


@pytest.mark.parametrize(
    ("free", "target", "values", "allowed"),
    [
        (False, "Ada", {"drive": "Revenge"}, True),
        (False, "Ada", {"armour": 2}, False),
        (True, "Ada", {"armour": 2}, True),
        (True, "Ada", {"experience": 2}, False),
        (True, "Ada", {"inhuman": True}, False),
        (True, "Bob", {"drive": "Revenge"}, False),
    ],
)
def test_what_a_player_may_edit(free, target, values, allowed):
    table = played(*[do("set_house", values={"players_edit_sheets": True})] * free)
    if allowed:
        table.do("edit", by="Ada", target=target, values=values)
        assert values.items() <= table[target].items()
    else:
        with pytest.raises(Refusal):
            table.do("edit", by="Ada", target=target, values=values)


@pytest.mark.parametrize(("health", "assumed"), [(3, 6), (-4, 0), (-9, -6), (-20, -12)])
def test_odds_assume_the_best_health_that_a_closed_sheet_could_have(health, assumed):
    table = played(edit("Guard", pools={"health": health}))
    known = {each.name: each for each in imagined(table, "Ada", Character)}
    assert (known["Guard"].health, known["Guard"].hit_threshold, "Shadow" in known) == (assumed, 3, False)


def test_odds_know_a_teammates_hit_threshold():
    table = played(edit("Bob", ratings={"athletics": 9}))
    assert {each.name: each.hit_threshold for each in imagined(table, "Ada", Character)}["Bob"] == 4


def test_the_betrayed_still_believes_in_all_their_trust():
    table = played(TRUSTED, ada("betray", teammate="Bob"))
    (hers,), (his,) = seen(table, "Ada", Tie), seen(table, "Bob", Tie)
    assert (hers["points"], hers["betrayal"], his["trust"], "betrayal" in his) == (1, 3, 2, False)
    assert [(each.points, each.betrayal) for each in imagined(table, "Ada", Tie)] == [(1, 3)]
    assert [(each.points, each.betrayal) for each in imagined(table, "Bob", Tie)] == [(2, 0)]
    assert seen(table, "Guard", Tie) == imagined(table, "Guard", Tie) == []


def test_nothing_shows_of_someone_who_has_gone_into_the_shadows():
    table = played(
        do("give_trust", actor="Guard", teammate="Ada"),
        ada("cooperate", leader="Guard", ability="athletics", spend=1, narration="A push"),
        do("temperature", targets=["Guard"]),
    )
    assert [len(seen(table, "Ada", kind)) for kind in (Tie, Edge, State)] == [1, 1, 1]
    table.do(**edit("Guard", hidden=True))
    assert [len(seen(table, "Ada", kind)) for kind in (Tie, Edge, State)] == [0, 0, 0]
    assert [len(seen(table, "GM", kind)) for kind in (Tie, Edge, State)] == [1, 1, 1]


@pytest.mark.parametrize(
    ("step", "kind"), [(do("flashback", target="Ada"), Edge), (ada("run_dry"), State), (ailing("dissociation"), Alter)]
)
def test_it_is_the_agents_own_business(step, kind):
    table = played(step)
    assert (len(seen(table, "Ada", kind)), seen(table, "Bob", kind)) == (1, [])
    if kind is not Alter:
        assert (len(imagined(table, "Ada", kind)), imagined(table, "Bob", kind)) == (1, [])


def test_the_team_shares_its_heat_and_its_pools_until_the_operation_ends():
    table = played(
        do("deed", deed="gunfight"), ada("fact_finding", ability="law", advantage="team_pool", abilities=["cover"])
    )
    assert [each["heat"] for kind in (Team, HeatMark) for each in seen(table, "Bob", kind)] == [3, 3]  # 1 + 2
    assert [each["points"] for each in seen(table, "Bob", TeamPool)] == [2]
    assert [each.points for each in imagined(table, "Bob", TeamPool)] == [2]
    table.do("end_operation")
    assert seen(table, "Bob", TeamPool) == []


def test_players_know_neither_the_pack_s_points_nor_its_hidden_members():
    table = played(drive(), do("add_pursuer", target="Thug"), do("add_pursuer", target="Shadow"))
    ((pack,), (real,)) = ([each.sides["pursuer"] for each in imagined(table, who, Chase)] for who in ("Ada", "GM"))
    assert (pack.reserve, pack.extras, real.reserve) == (0, {table.id("Thug"): 0}, 8)
    assert "reserve" not in seen(table, "Ada", Chase)[0]


def test_all_that_hangs_on_a_sheet_goes_with_it():
    table = played(
        ailing("dissociation"),
        TRUSTED,
        ada("give_trust", teammate="Bob"),
        do("flashback", target="Ada"),
        ada("human_shield", target="Thug"),
        do("temperature", targets=["Ada"]),
        do("remove", target="Ada"),
    )
    assert [seen(table, "GM", kind) for kind in (State, Edge, Tie, Alter)] == [[]] * 4


def test_a_removed_hostage_shields_nobody_and_leaves_the_fight():
    table = played(FIGHT, ada("human_shield", target="Thug"), do("remove", target="Thug"))
    assert (seen(table, "GM", State), table["fight"]["order"]) == ([], ["Ada", "Bob", "Guard"])


def test_a_removed_passenger_gets_off():
    table = played(drive(runner_passengers=["Bob"]), do("remove", target="Bob"))
    assert not seen(table, "GM", Chase)[0]["runner_side"]["passengers"]


@pytest.mark.parametrize(
    ("steps", "target"),
    [([ailing("dissociation"), ada("stability_test", 1, 1)], "Ada bis"), ([FIGHT, ada("flee", 6)], "Bob")],
)
def test_a_sheet_in_use_stays(steps, target):
    table = played(*steps)
    with pytest.raises(Refusal):
        table.do("remove", target=target)
