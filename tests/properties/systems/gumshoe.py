from itertools import islice

from paravent.engine.combat.conditions import ConditionTimer
from paravent.engine.model.entities import name_key
from paravent.engine.model.fields import describe
from paravent.engine.play.prompts import Prompt, blocking
from paravent.engine.play.timers import Timer
from paravent.systems.gumshoe.chases.lead import BASE_DIFFICULTY, Chase
from paravent.systems.gumshoe.chases.sealed_spends import Sealed, awaited
from paravent.systems.gumshoe.core.assets import Asset, assets_of
from paravent.systems.gumshoe.core.conditions import BREATHLESS, STATES, State, state_of, states_of, strangled_by
from paravent.systems.gumshoe.core.pending_bonuses import Edge
from paravent.systems.gumshoe.core.pools import TeamPool
from paravent.systems.gumshoe.core.team_heat import CLEAR, team
from paravent.systems.gumshoe.core.trust_ties import Tie
from paravent.systems.gumshoe.sheet import BODY, GRAVE, Character
from paravent.systems.gumshoe.stability.obsessions import URGES
from paravent.systems.gumshoe.turn_order import Fight
from tests.properties.declaration import Declaration, Secret
from tests.properties.hints import anyone, one_of, seldom
from tests.properties.systems.maps import SMALL_MAP, maps_hold, moves_a_door

TRAINING = {
    **dict.fromkeys(("athletics", "shooting", "driving"), 20),
    **dict.fromkeys(("hand_to_hand", "cover", "network", "infiltration", "first_aid", "shrink", "explosives"), 8),
    **dict.fromkeys(("streetwise", "urban_survival", "notice"), 4),
}


def ratings(**own):
    return "{" + ", ".join(f"{ability} = {rating}" for ability, rating in (TRAINING | own).items()) + "}"


# What takes many moves to come about is there from the start: a chase at close quarters and another in its third
# round, a withdrawal, a near drowning, a dropped gun, an identity in doubt, an obsession to pay for.
SCENARIO = f"""
system = "gumshoe"
house = {{ trust_per_operation = 12 }}

[character.Ada]
ratings = {ratings(health=30, stability=20, obsession=9)}
gear = ["assault_rifle", "knife"]
devices = {{ grenade = 3, dynamite = 2 }}
speciality = "shooting"
experience = 9
ailments = ["addiction", "phobia"]

[character.Bruno]
ratings = {ratings(health=30, stability=20, disguise=6)}
gear = ["light_pistol", "light_pistol", "sword"]
armour = 2
encumbrance = 1
speciality = "driving"
experience = 9
shatterings = 1
ailments = ["ptsd", "dissociation", "amnesia"]

[character.Clara]
ratings = {ratings(health=12, stability=8)}
gear = ["shotgun", "throwing_knife"]
ailments = ["paranoia", "addiction"]

[character.Vigile]
npc = true
open_sheet = true
ratings = {{ athletics = 12, shooting = 9, hand_to_hand = 6, driving = 20, health = 20, stability = 3 }}
gear = ["heavy_pistol", "baton"]
armour = 2

[character.Motard]
npc = true
open_sheet = true
ratings = {{ athletics = 12, shooting = 9, driving = 8, sense_trouble = 3, health = 20, stability = 3 }}
gear = ["submachine_gun"]
shatterings = 1

[character.Cheffe]
npc = true
ratings = {{ athletics = 6, shooting = 9, driving = 6, health = 15, stability = 9 }}
gear = ["heavy_pistol"]

[character.Tireur]
npc = true
hidden = true
ratings = {{ shooting = 9, health = 8 }}
gear = ["sniper_rifle"]

[[step]]
do = "give_trust"
actor = "Ada"
teammate = "Bruno"
points = 6

[[step]]
do = "give_trust"
actor = "Clara"
teammate = "Ada"
points = 6

[[step]]
do = "name_contact"
actor = "Ada"
name = "Viktor"
points = 3

[[step]]
do = "name_cover"
actor = "Ada"
name = "Anna"
points = 3

[[step]]
do = "go_on_the_run"

[[step]]
do = "drowning"
targets = ["Motard"]
breath = "none"

[[step]]
do = "wait"
rounds = 2

[[step]]
do = "end_state"
state = "last"

[[step]]
do = "withdraw"
target = "Clara"

[[step]]
do = "attack"
actor = "Vigile"
target = "Clara"
called_shot = "held"
spend = 1
dice = [6]

[[step]]
do = "start_chase"
runner = "Ada"
pursuer = "Vigile"
ability = "driving"
runner_vehicle = "sports_car"
pursuer_vehicle = "van"
lead = 2

[[step]]
do = "start_chase"
name = "Quais"
runner = "Bruno"
pursuer = "Motard"
ability = "driving"
runner_vehicle = "motorcycle"
pursuer_vehicle = "compact"
maximum = 14
lead = 7

[[step]]
do = "raise"
actor = "Bruno"

[[step]]
do = "chase_round"
chase = "Quais"
dice = [6, 6]

[[step]]
do = "chase_round"
chase = "Quais"
dice = [6, 6]

[[step]]
do = "test"
actor = "Ada"
ability = "cover"
through = "Anna"
dice = [1]
hold = true

[[step]]
do = "edit"
target = "Clara"
values = {{ ailments = ["paranoia", "addiction", "compulsion"] }}
hold = true
"""


def someone(fits):
    """Mostly a character who fits, given the game and the fields so far."""

    def hint(player, fields):
        fitting = [each.id for each in player.game.find(Character) if fits(each, player.game, fields)]
        return player.pick(fitting) if fitting and player.chance(0.9) else anyone(player, fields)

    return hint


def ailing(ailment):
    return someone(lambda each, game, fields: ailment in each.ailments)


def in_state(*states):
    return someone(lambda each, game, fields: any(state_of(game, each.id, state) for state in states))


def an_agent(player, fields):
    agents = [each.id for each in player.game.find(Character) if not each.npc]
    return player.pick(agents) if agents and player.chance(0.7) else anyone(player, fields)


def a_few(player, fields):
    return [an_agent(player, fields) for _ in range(player.pick((1, 1, 1, 2)))]


def sheet_of(player, fields):
    return player.game.lookup(Character, fields.get("actor") or fields.get("target") or "")


def ability(*, general):
    def hint(player, fields):
        sheet, rows = sheet_of(player, fields), player.game.house.abilities
        known = [key for key in (sheet.ratings if sheet else rows) if rows[key].general == general]
        return player.pick(known if known and player.chance(0.85) else rows)

    return hint


def own(field, otherwise):
    """One of the things that a field of the actor's sheet lists."""

    def hint(player, fields):
        sheet = sheet_of(player, fields)
        return player.pick(getattr(sheet, field) if sheet else ()) or otherwise

    return hint


def an_asset(player, fields):
    assets = assets_of(player.game, fields.get("actor", ""))
    return player.pick(assets).id if assets and player.chance(0.9) else player.entity("asset")


def a_fitting_asset(usual):
    def hint(player, fields):
        assets = assets_of(player.game, fields.get("actor", ""))
        return player.pick([each.id for each in assets if each.ability == fields.get("ability", usual)] * 3 + [None])

    return hint


def whose_turn(player, fields):
    fight = player.pick(player.game.find(Fight, "running"))
    return fight.turn if fight and player.chance(0.6) else an_agent(player, fields)


def a_foe(player, fields):
    actor = sheet_of(player, fields)
    near = someone(
        lambda each, game, _: actor and each.npc != actor.npc and Fight.of(game, each.id) == Fight.of(game, actor.id)
    )
    return near(player, fields)


def by_their_player(hint):
    """For a rare move, which counts as reached only once a player has sent it."""

    def actor(player, fields):
        id = hint(player, fields)
        player.seat = player.pick(seat for seat in player.seats if id in seat.characters) or player.seat
        return id

    return actor


def a_fellow_fighter(player, fields):
    """An agent if there is one, so that players get to break free."""
    fight = Fight.of(player.game, fields["actor"])
    others = player.game.get_each(Character, [id for id in fight.order if id != fields["actor"]] if fight else [])
    return player.pick([each.id for each in others if not each.npc]) or a_foe(player, fields)


def a_driver(player, fields):
    chase = player.pick(player.game.find(Chase, "running"))
    return player.pick((chase.runner, chase.runner, chase.pursuer)) if chase else anyone(player, fields)


def a_rammer(player, fields):
    return (
        player.pick(chase.pursuer for chase in player.game.find(Chase, "running"))
        if player.chance(0.6)
        else a_driver(player, fields)
    )


def a_chase(player, fields):
    chase = player.pick(player.game.find(Chase, f"with:{fields['actor']}" if "actor" in fields else "running"))
    return chase.id if chase and player.chance(0.9) else player.pick((None, player.entity("chase")))


def tied(theirs, ours):
    def hint(player, fields):
        tie = player.pick(player.game.find(Tie, f"{ours}:{fields['actor']}"))
        return getattr(tie, theirs) if tie and player.chance(0.9) else anyone(player, fields)

    return hint


def an_attacker(player, fields):
    """Often one who can fire a burst."""
    armed = someone(lambda each, game, _: "assault_rifle" in each.gear)
    return (armed if player.chance(0.3) else whose_turn)(player, fields)


def a_burst(player, fields):
    return player.pick((None, 1, 1, 1, 1, 3)) if fields.get("weapon") == "assault_rifle" else None


def within_the_burst(player, fields):
    """Someone unhurt takes the added dice, or the target would seldom be left alive for the game master to judge."""
    if not fields.get("burst"):
        return seldom(a_few)(player, fields)
    taken = (fields["actor"], fields["target"])
    unhurt = someone(lambda each, game, _: each.id not in taken and each.condition == "ok" and not each.hidden)
    return [unhurt(player, fields) for _ in range(fields["burst"])] if player.chance(0.8) else None


def an_effect(player, fields):
    return "Orage" if "called_shot" in fields and player.chance(0.4) else None


def an_urge(player, fields):
    sheet = sheet_of(player, fields)
    return player.pick([urge for urge, (needs, *_) in URGES.items() if sheet and needs in sheet.ailments] or URGES)


def played_entry(player, fields):
    """The opening steps stay, or there would be little left to play with."""
    recent = [record.entry for record in islice(player.game.ledger.standing(), 5) if record.entry.author]
    if not recent:
        return "nothing"
    return player.pick(recent).id if player.chance(0.5) else None


def new_ratings(player, fields):
    return player.pick([TRAINING | {"health": 12, "stability": 5}, {"health": 3, "athletics": 9}, {}])


def pools_are_bounded(game):
    for character in game.find(Character):
        assert character.pools.keys() == character.ratings.keys() >= set(BODY)
        for key, pool in character.pools.items():
            assert pool <= character.rating(key)
            assert pool >= 0 or key in BODY
    assert all(pool.points > 0 for pool in game.find(TeamPool))
    assert all(min(tie.points, tie.turned, tie.betrayal) >= 0 and tie.trust <= 10 for tie in game.find(Tie))
    assert all(0 <= each.pool <= each.rating and game.lookup(Character, each.of) for each in game.find(Asset))
    assert team(game).heat >= 0
    assert team(game).hot_lead in (None, *range(CLEAR))


def chases_hold(game):
    for chase in game.find(Chase, "running"):
        assert 0 < chase.lead < chase.maximum
        assert chase.difficulty >= BASE_DIFFICULTY
        assert chase.runner != chase.pursuer
        assert not any(game.get(Character, id).hidden for id in (chase.runner, chase.pursuer))
        for role, side in chase.sides.items():
            assert not any(game.get(Character, id).hidden or game.find(Chase, f"with:{id}") for id in side.passengers)
            assert not (side.passengers and chase.on_foot(getattr(chase, role)))
        assert set(chase.party("runner")).isdisjoint(chase.party("pursuer"))
        assert all(side.reserve >= 0 for side in chase.sides.values())
    assert all(awaited(game, each.chase) for each in game.find(Sealed)), "a spend is sealed for no round"


def states_hold(game):
    for state in game.find(State):
        assert state.state in STATES
        assert game.lookup(Character, state.subject)
        if state.state == "strangled":
            assert state.other in Fight.of(game, state.subject).order
            assert states_of(game, state.subject).keys() & BREATHLESS
    assert all(game.lookup(Character, edge.subject) for edge in game.find(Edge))
    for timer in game.find(Timer):
        assert not isinstance(timer.action, ConditionTimer) or state_of(game, timer.action.subject, timer.action.state)
    for character in game.find(Character):
        assert not state_of(game, character.id, "bleeding") or character.condition == "seriously_wounded"


def invariants(game):
    maps_hold(game)
    pools_are_bounded(game)
    chases_hold(game)
    states_hold(game)
    for fight in game.find(Fight, "running"):
        assert blocking(game, fight.id) or game.get(Character, fight.turn).health > GRAVE, "the turn is with the fallen"


# Whoever they name, these are felt by the whole table.
_SEEN_BY_ALL = (
    *("clone", "explosion", "throw_grenade", "set_charge", "answer", "rest"),
    *("scapegoat", "new_place", "cover_tracks", "heat_test", "seek_protection", "fact_finding"),
)


def named(game, name):
    return next(iter(game.find(Character, name_key(name))), None)


def ids_in(action):
    if action.do == "answer":
        return {id for field in ("zones", "distances", "sheltered") for id in action.reply.get(field, ())}
    specs = describe(type(action)).values()
    return {id for spec in specs if spec.shape == "entity" for id in spec.items(getattr(action, spec.name))}


def befores(record, kind):
    return [change.before for change in record.changes if isinstance(change.before, kind)]


def is_changed(record, name):
    return any(sheet.name == name for sheet in befores(record, Character))


def steps_out(game, action, record):
    """The shadow is revealed, fights, has to do with someone in plain sight, or is copied into a second secret."""
    shadow = named(game, "Ombre")
    if shadow is None:
        return is_changed(record, "Ombre")
    involved = shadow.id in ids_in(action) and (len(ids_in(action)) > 1 or action.do in _SEEN_BY_ALL)
    # The twins share one seeded run of faces, so a die rolled for the shadow shifts all those after it.
    shifts_dice = action.do in ("wait", "rest") and record.entry.throws and is_changed(record, "Ombre")
    pushes = moves_a_door(shadow.id, action, record)
    return not shadow.hidden or bool(Fight.of(game, shadow.id) or involved or shifts_dice or pushes)


def numbers_count(game, action, record):
    """The boss's sheet is opened, or one of its numbers decides something that everyone sees."""
    boss = named(game, "Cheffe")
    if boss is None:
        return is_changed(record, "Cheffe")
    if boss.open_sheet or not boss.npc or Fight.of(game, boss.id) or game.find(Chase, f"with:{boss.id}"):
        return True
    wounded = boss.condition != "ok" or "gumshoe.consciousness" in record.entry.rules
    return wounded or (boss.id in ids_in(action) and action.do in ("clone", "piggyback"))


def is_rolled(game, action, record):
    tests = (getattr(prompt.question, "test", None) for prompt in befores(record, Prompt) if action.do == "answer")
    return any(test and test.difficulty in (1, 41) for test in tests)


def is_revealed(game, action, record):
    """Both spends are in, or the character passes to the game master."""
    taken_over = action.do == "edit" and "npc" in action.values
    return taken_over or bool(befores(record, Sealed) and record.entry.throws)


def takes_effect(game, action, record):
    return any(timer.action.do == "take_effect" for timer in befores(record, Timer))


def is_exposed(game, action, record):
    return bool(record.entry.throws) and any(edge.secret for edge in befores(record, Edge))


def steps(*written):
    return ", ".join(f"{{{each}}}" for each in written)


def shadow(numbers):
    return steps(
        f'do = "create", kind = "character", values = {{name = "Ombre", npc = true, hidden = true, {numbers}}}'
    )


def edit(name, values):
    return steps(f'do = "edit", target = "{name}", values = {{{values}}}')


def hidden_tests(demanded, made):
    test = 'ability = "cover", hidden_difficulty = true, difficulty ='
    return steps(
        f'do = "demand_test", targets = ["Ada"], {test} {demanded}', f'do = "test", actor = "Ada", {test} {made}'
    )


def seals(spend):
    return steps(f'do = "chase_spend", actor = "Ada", spend = {spend}')


BETRAYAL = steps(
    'do = "betray", actor = "Bruno", teammate = "Ada", points = 2',
    'do = "use_betrayal", actor = "Bruno", teammate = "Ada", points = 1',
)
_ON_ONES_TURN = ("end_turn", "feint", "human_shield", "rush_gun", "reload", "flee", "throw_grenade")
_DRIVERS = ("chase_spend", "raise", "lower", "swerve", "ram", "sudden_escape", "jump", "hand_over", "urban_survival")
_INVESTIGATIONS = ("investigate", "fact_finding", "tactical_help", "chase_investigation")
_TESTS = ("test", "demand_test", "piggyback", "cooperate", "contest", "heat_test", "cover_tracks")
_ALWAYS_ALLOWED = (
    *("acid", "crash", "temperature", "deed", "set_heat", "hot_city", "cross_border", "flashback", "progress"),
    *(
        "end_scene",
        "end_operation",
        "end_session",
        "end_chase",
        "stop_running",
        "martial_arts",
        "change_course",
        "set_row",
        "new_face",
    ),
)

DECLARATION = Declaration(
    id="gumshoe",
    scenario=SCENARIO + SMALL_MAP,
    seeks_rare=20,
    held_up=[Chase],
    games=16,
    twins=3,
    hints={
        "actor": an_agent,
        "targets": a_few,
        "chase": a_chase,
        "undo.entry": played_entry,
        "spend": one_of(None, 0, 1, 2, 3, 5),
        "points": one_of(1, 1, 2, 3),
        **{f"{do}.actor": whose_turn for do in _ON_ONES_TURN},
        **{f"{do}.actor": a_driver for do in _DRIVERS},
        **{f"{do}.ability": ability(general=False) for do in _INVESTIGATIONS},
        **{f"{do}.ability": ability(general=True) for do in _TESTS},
        **{f"{do}.teammate": tied("giver", "holder") for do in ("use_trust", "betray", "use_betrayal")},
        **{f"{do}.target": ailing("addiction") for do in ("addiction_toll", "withdraw")},
        "tactical_help.teammate": tied("holder", "giver"),
        "attack.actor": an_attacker,
        "attack.target": a_foe,
        "attack.weapon": own("gear", "fists"),
        "attack.called_shot": one_of(None, None, None, "held", "held", "tyre", "head", "limb"),
        "attack.effect": an_effect,
        "attack.burst": a_burst,
        "attack.second_weapon": seldom(own("gear", None)),
        **{f"attack.{name}": seldom(one_of(True), 0.05) for name in ("finishing", "extra", "club", "keep_shield")},
        "attack.second_target": seldom(anyone, 0.05),
        "attack.second_spend": seldom(one_of(1), 0.05),
        "attack.second_range": seldom(one_of("point_blank", "long"), 0.02),
        "attack.second_cover": seldom(one_of("full"), 0.02),
        "attack.burst_targets": within_the_burst,
        "attack.throw": seldom(one_of(True)),
        "strangle.actor": by_their_player(an_agent),
        "strangle.target": a_fellow_fighter,
        "strangle.spend": one_of(0, 3, 5, 5),
        **{
            f"{do}_strangling.actor": by_their_player(someone(lambda each, game, _: strangled_by(game, each.id)))
            for do in ("keep", "stop")
        },
        "break_free.actor": in_state("strangled"),
        "asset": an_asset,
        "through": a_fitting_asset("network"),
        "heat_test.through": a_fitting_asset("cover"),
        "heat_test.actor": someone(lambda each, game, _: assets_of(game, each.id)),
        "pick_up.actor": in_state("disarmed"),
        "extinguish.target": in_state("burning", "napalm"),
        "fall.test_first": one_of(None, True, True, True),
        "crash.avoid_with": one_of(None, "sense_trouble", "athletics", "driving"),
        "rescue.target": someone(lambda each, game, fields: each.drowned),
        "explosion.device": one_of("molotov", "grenade", "satchel_charge", None),
        "shock.loss": one_of(None, 8, 12, 15, 26),
        "drowning.breath": one_of("test", "test", "none", "none", "held"),
        "electricity.current": one_of("light", "moderate", "moderate", "extreme"),
        **{f"wait.{unit}": seldom(one_of(1, 8)) for unit in ("minutes", "hours", "days")},
        "wait.rounds": one_of(None, 1, 2, 3),
        "rest.days": one_of(1, 7, 8),
        "shock.difficulty": one_of(None, 8),
        "character.ailments": one_of(
            None,
            [],
            ["fascination"],
            ["compulsion", "ptsd"],
            ["homicidal"],
            ["depression"],
            ["schizophrenia", "borderline"],
        ),
        "choose_illness.illness": one_of("phobia", "fascination", "compulsion", "depression", "schizophrenia", None),
        "move_ranks.ranks": one_of(None, None, {"athletics": 6}, {"health": 6}),
        "set_passengers.driver": a_driver,
        "set_passengers.passengers": a_few,
        **{f"start_chase.{role}_passengers": seldom(a_few) for role in ("runner", "pursuer")},
        "pursuer_ability": seldom(one_of("athletics", "piloting")),
        "ram.actor": a_rammer,
        "ailment": own("ailments", "paranoia"),
        "use_obsession.urge": an_urge,
        "pass_as.actor": ailing("dissociation"),
        "realise_amnesia.target": ailing("amnesia"),
        "add_pursuer.points": one_of(2, 5, 8),
        "start_chase.ability": one_of("athletics", "driving", "driving", "piloting"),
        "start_chase.lead": one_of(None, 1, 2, 7),
        "character.ratings": new_ratings,
        "character.side": one_of(None, None, "", "Rouge", "Bleu"),
        "minor_damage": one_of("", "1d3"),
        "severe_damage": one_of("", "1d6+1", "2"),
    },
    weights={
        "answer": 60,
        "edit": 4,
        "wait": 2,
        "attack": 25,
        "strangle": 18,
        "break_free": 8,
        "keep_strangling": 40,
        "drop_asset": 0.3,
        **dict.fromkeys(("pick_up", "rescue", "extinguish", "sudden_escape", "swerve", "ram", "lower", "seize"), 6),
        **dict.fromkeys(
            ("start_fight", "flee", "chase_spend", "shock", "surprise", "raise", "start_chase", "drowning", "rest"), 2
        ),
        **dict.fromkeys(_ALWAYS_ALLOWED, 0.3),
    },
    invariants=invariants,
    lifted_by_other_fields=tuple(
        f"gumshoe.refused.{cause}"
        for cause in (
            *("which-chase", "not-in-chase", "pool", "no-attention", "nothing-to-restore"),
            *("closed-vehicle", "empty", "too-far"),  # by another weapon
            "hurt",  # by spending nothing, or by a core clue
            "out-of-range",  # by a grenade launcher
            "on-foot",  # by another chase
            "not-burning",  # by a target
            "same-passengers",  # by the passengers
            "already-investigated",  # by helping the other side
            "retry-spend",  # by spending more than the last time
        )
    ),
    rightly_shown={
        "Chase sides": "the odds count each side's hardships; its `as_known_by` leaves out the reserve and the hidden",
        "Character wound": "first aid is refused, to those who read the pools, where no wound is fresh",
        "Character grappling undrawn": "they stand in for the fight's next two fields, in the world on which odds run",
        "Fight at_grips holstered": "the odds count a gun that is not drawn, and whom the agent has come to grips with",
        "Edge aim giver": "the odds count an edge for those who were told of it",
        "State amount cause earlier left other text until": "the odds count a state for those who were told of it",
        "Tie given": "the odds count the trust that the giver has left to give",
    },
    rightly_shown_to_owners={
        "Character failures targeted": "an agent's own odds count their earlier attempts, as they were told of them",
        "Character foes": "the odds count the foes in sight",
        "Character speciality_used": "a second use is refused",
    },
    secrets=[
        Secret("a hidden NPC's existence", shadow("armour = 1"), "", steps_out, about="Ombre"),
        Secret(
            "a hidden NPC's numbers",
            shadow("ratings = {health = 4}, pools = {health = -7}"),
            shadow(f'ratings = {ratings(health=30)}, armour = 3, gear = ["sword"], ailments = ["paranoia"]'),
            steps_out,
            about="Ombre",
        ),
        Secret(
            "a closed NPC's pools",
            edit("Cheffe", "pools = {athletics = 0, shooting = 1, driving = 0, health = 9}"),
            "",
            numbers_count,
            about="Cheffe",
            hinders=("gumshoe.refused.pool", "gumshoe.refused.chase-pool"),
        ),
        Secret("the GM's notes", edit("Ada", 'gm_notes = "Une taupe"'), "", about="Ada"),
        Secret("a hidden difficulty", hidden_tests(1, 30), hidden_tests(41, 31), is_rolled),
        Secret(
            "a poison that has yet to act",
            steps('do = "toxin", targets = ["Ada"], toxin = "venom"'),
            "",
            takes_effect,
            about="Ada",
        ),
        Secret("a sealed spend", seals(0), seals(4), is_revealed, outsiders=("MJ", "Bruno", "Clara", "")),
        Secret(
            "a betrayal",
            BETRAYAL,
            "",
            is_exposed,
            outsiders=("Ada", "Clara", ""),
            hinders=("gumshoe.refused.trust", "gumshoe.refused.betrayal"),
        ),
    ],
)
