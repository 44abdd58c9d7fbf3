from itertools import islice

from paravent.engine.model.entities import name_key
from paravent.engine.model.fields import describe
from paravent.engine.play.prompts import blocking
from paravent.engine.play.timers import Timer
from paravent.systems.cyber.alert.alarm import Countdown
from paravent.systems.cyber.capture.prisoners import Locker
from paravent.systems.cyber.combat.doors import DOOR_ACTIONS, doors_in_reach
from paravent.systems.cyber.preparation.recon import MOST_ADVANTAGES
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import Site, operation
from paravent.systems.cyber.stat_block.conditions import state_table
from paravent.systems.cyber.turns.fight import Fight
from paravent.systems.cyber.turns.states import Tick
from paravent.systems.cyber.wounds.dying import DEAD_AT
from tests.properties.declaration import Declaration, Secret
from tests.properties.hints import anyone, one_of, seldom
from tests.properties.systems import cyber_afflictions, cyber_grapple, cyber_shoves, cyber_special_attacks
from tests.properties.systems.cyber_hints import a_foe, in_state, own, several, sheet_of, someone, such_that, whose_turn
from tests.properties.systems.maps import a_square, maps_hold, moves_a_door

RUNNER = """
level = 4
hp = 60
ac = 15
melee = 6
ranged = 6
fortitude = 8
skills = { stealth = 7 }
money = 90000
spare_implants = ["legs", "dermal_plates"]
"""

# What takes many moves to come about is there from the start: a fight at close quarters with an action readied,
# a guard on the radio, an alert that is over elsewhere, a captive, a corpse, someone stunned and burning under
# the rubble.
SCENARIO = f"""
system = "cyber"

[character.Ada]
{RUNNER}
initiative = 30
rage = 4
gear = ["silenced_pistol", "knife", "emp_grenade", "taser"]
implants = ["eyes", "reflexes", "interface"]
isolated = ["reflexes"]
traits = ["diver", "medic", "combat_reflexes", "double_tap", "two_weapons"]

[character.Bruno]
{RUNNER}
initiative = 10
base_attack = 6
rage = 2
helmet = true
armour = "assault_suit"
reduction = 2
gear = ["submachine_gun", "baton", "grenade", "grenade"]
implants = ["arm", "blades", "nanites"]
traits = ["orc", "burst_fire", "point_blank", "strafe"]

[character.Clara]
{RUNNER}
initiative = 2
soul = 1.2
gear = ["pistol", "katana"]
implants = ["heart", "wrist_gun"]

[character.Vigile]
npc = true
open_sheet = true
hp = 40
initiative = -10
gear = ["shock_baton", "pistol"]
implants = ["eyes"]
traits = ["guard", "combat_reflexes"]

[character.Cheffe]
npc = true
hp = 30
gear = ["shotgun", "baton"]
traits = ["guard"]

[character.Tireur]
npc = true
hidden = true
gear = ["sniper_rifle"]

[character.Indic]
npc = true
open_sheet = true
hp = -10

[character.Passant]
npc = true
open_sheet = true
hp = 60
reflex = -9
traits = ["extra"]
size = "large"

[character.Otage]
npc = true
open_sheet = true
gear = ["knife"]
implants = ["blades"]
tracker = true
size = "tiny"

[character.Porteur]
npc = true
open_sheet = true
gear = ["knife"]
implants = ["arm"]

[site.Labo]
guards = ["Tireur"]
squad = 1

[site.Quai]
category = "civil"
here = false

[[step]]  # a fever to treat
do = "seine"
targets = ["Clara"]
dice = [1, 1]

[[step]]
do = "wait"
days = 1
dice = [1, 1]

[[step]]
do = "set_map"
width = 6
height = 5
fog = "own"

[[step]]
do = "draw_wall"
points = "1,0 1,2 3,2"

[[step]]
do = "draw_door"
points = "1,0 1,1"
state = "locked"

[[step]]
do = "draw_door"
points = "2,2 3,2"
state = "open"

[[step]]
do = "draw"
layer = "water"
start = "E4"
end = "F5"
metres = 2

[[step]]
do = "draw_window"
points = "3,4 3,5"

[[step]]
do = "draw"
layer = "difficult"
start = "A4"

[[step]]
do = "draw"
layer = "walls"
start = "E1"
end = "E2"

[[step]]
do = "place"
target = "Ada"
at = "A1"

[[step]]
do = "place"
target = "Bruno"
at = "C3"

[[step]]
do = "place"
target = "Vigile"
at = "D3"

[[step]]
do = "open_door"
actor = "Ada"

[[step]]
do = "recon"

[[step]]
do = "alarm"
site = "Quai"

[[step]]
do = "end_alert"
site = "Quai"

[[step]]
do = "capture"
targets = ["Otage"]
measured = true

[[step]]
do = "set_house"
values = {{ vitality = true }}

[[step]]
do = "attack"
actor = "Clara"
target = "Passant"
weapon = "katana"
dice = [15, 1, 1, 1, 4]

[[step]]
do = "set_house"
values = {{ vitality = false }}

[[step]]
do = "collapse"
targets = ["Passant"]
dice = [2, 1, 1, 1, 1]

[[step]]
do = "fire"
targets = ["Passant"]
dice = [2, 1]

[[step]]
do = "switch_off"
target = "Porteur"
implant = "arm"

[[step]]
do = "stutter"
target = "Bruno"
implant = "arm"

[[step]]
do = "signal"
masked = true

[[step]]
do = "start_fight"
fighters = ["Ada", "Bruno", "Vigile"]

[[step]]
do = "ready"
actor = "Ada"
"""


def a_pair(player, fields):
    """Mostly two who cannot tie: the odds of any more, or of a roll-off, are too long to count."""
    free = [each for each in player.game.find(Creature) if each.conscious and not Fight.of(player.game, each.id)]
    one = player.pick(each for each in free if not each.npc)
    other = player.pick(each for each in free if one and each.npc and each.initiative != one.initiative)
    return [one.id, other.id] if other and player.chance(0.8) else None


def a_square_nearby(player, fields):
    here = getattr(sheet_of(player, fields), "square", None)
    if not here or player.chance(0.3):
        return seldom(a_square, 0.9 if here else 0.1)(player, fields)
    return player.pick(square.name for square in here.around() if min(square) >= 0)


def house_rules(player, fields):
    """Rousing the stunned takes vitality."""
    if not player.game.house.vitality and player.chance(0.3):
        return {"vitality": True}
    return player.change("house", player.game.house.settings())


def played_entry(player, fields):
    """The opening steps stay, or there would be little left to play with."""
    recent = [record.entry for record in islice(player.game.ledger.standing(), 5) if record.entry.author]
    if not recent:
        return "nothing"
    return player.pick(recent).id if player.chance(0.5) else None


def bodies_hold(game):
    for each in game.find(Creature):
        assert each.states.keys() <= state_table(game).keys()
        assert {*each.off, *each.stuttering} <= set(each.implants)
        assert not each.pilot or game.lookup(Creature, each.pilot)
        assert min(each.soul, each.money, each.nonlethal, each.wounds_lost) >= 0
        assert not each.brawling or Fight.of(game, each.id)
        assert each.soul == round(each.soul, 1)
        if not game.house.vitality:
            assert each.hp > DEAD_AT or each.fate == "dead"
            assert each.hp > 0 or each.fate
            assert each.hp <= 0 or each.fate in ("", "dead")
    assert all(game.lookup(Creature, locker.owner) for locker in game.find(Locker))
    for tick in (timer.action for timer in game.find(Timer) if isinstance(timer.action, Tick)):
        subject = game.get(Creature, tick.subject)
        assert subject.fate != "dead"
        assert tick.state in ("", *subject.states)


def sites_hold(game):
    assert len(game.find(Site, "here")) <= 1
    for site in game.find(Site):
        assert not site.radio or site.state == "doubt"
        assert not site.over or site.alerted
        assert all(game.lookup(Creature, id) for id in (*site.guards, *site.team, *site.posted, *site.written_off))
    for timer in game.find(Timer):
        assert not isinstance(timer.action, Countdown) or game.get(Site, timer.action.site).state != "calm"
    assert len(operation(game).advantages) + operation(game).to_pick <= MOST_ADVANTAGES


def invariants(game):
    bodies_hold(game)
    maps_hold(game)
    sites_hold(game)
    cyber_grapple.holds_hold(game)
    for fight in game.find(Fight, "running"):
        assert fight.budget.standard + fight.budget.moves <= 2
        assert not (fight.budget.walked and fight.budget.stepped)
        assert blocking(game, fight.id) or game.get(Creature, fight.turn).conscious, "the turn is with the fallen"


def named(game, name, kind=Creature):
    return next(iter(game.find(kind, name_key(name))), None)


def ids_in(action):
    if action.do == "answer":
        return set(action.reply.get("patrol", ()))
    specs, values = describe(type(action)).values(), getattr(action, "values", {})
    written = {values.get("pilot"), *values.get("guards", ()), *values.get("team", ())} - {None}
    return written | {id for spec in specs if spec.shape == "entity" for id in spec.items(getattr(action, spec.name))}


def is_changed(record, name):
    return any(getattr(change.before, "name", "") == name for change in record.changes)


def steps_out(game, action, record):
    """The shadow is revealed, fights, has to do with someone in plain sight, or is copied into a second secret."""
    shadow = named(game, "Ombre")
    if shadow is None:
        return is_changed(record, "Ombre")
    involved = shadow.id in ids_in(action) and (len(ids_in(action)) > 1 or action.do in _SEEN_BY_ALL)
    # The twins share one seeded run of faces, so a die rolled for the shadow shifts all those after it.
    shifts_dice = shadow.id not in ids_in(action) and record.entry.throws and is_changed(record, "Ombre")
    pushes = moves_a_door(shadow.id, action, record)
    return not shadow.hidden or bool(Fight.of(game, shadow.id) or involved or shifts_dice or pushes)


# Whoever they name, these are felt by the whole table.
_SEEN_BY_ALL = ("clone", "create", "explosion", "answer", "rest", "clinic", "gather_information", "sneak", "bluff")


def is_found(game, action, record):
    """The walled-in guard is seen, heard or hidden, or takes part as a shadow would not."""
    lurker = named(game, "Ombre")
    if lurker is None or lurker.hidden or set(lurker.known_to(game)) != {"gm", lurker.id}:
        return lurker is not None or is_changed(record, "Ombre")
    if lurker.id in ids_in(action):
        return bool(len(ids_in(action)) > 1 or action.do in (*_SEEN_BY_ALL, "place") or Fight.of(game, lurker.id))
    return is_changed(record, "Ombre") or bool(Fight.of(game, lurker.id))


def numbers_count(game, action, record):
    """The boss's sheet is opened, or one of its numbers decides something that everyone sees."""
    boss = named(game, "Cheffe")
    if boss is None:
        return is_changed(record, "Cheffe")
    if boss.open_sheet or not boss.npc or Fight.of(game, boss.id):
        return True
    return boss.condition != "ok" or (boss.id in ids_in(action) and action.do == "clone")


def doubt_is_settled(game, action, record):
    """The guard walks over, or something that the team notices comes of it."""
    site = named(game, "Tour", Site)
    return bool(site and site.radio) or any(t.action.do == "screen_watched" for t in _timers_ended(record))


def _timers_ended(record):
    return [change.before for change in record.changes if isinstance(change.before, Timer) and not change.after]


def steps(*written):
    return ", ".join(f"{{{each}}}" for each in written)


def shadow(numbers):
    return steps(
        f'do = "create", kind = "character", values = {{name = "Ombre", npc = true, hidden = true, {numbers}}}'
    )


CELL = 'do = "draw_wall", points = "5,5 5,4 6,4 6,5 5,5"'
LURKER = 'do = "create", kind = "character", values = {name = "Ombre", npc = true, at = "F5", gear = ["knife"]}'


def edit(name, values):
    return steps(f'do = "edit", target = "{name}", values = {{{values}}}')


def released(tracker):
    return steps('do = "capture", targets = ["Clara"]', f'do = "release", target = "Clara", tracker = {tracker}')


NEXT_SITE = (
    'do = "create", kind = "site", values = {name = "Tour"}',
    'do = "edit", target = "Tour", values = {here = true}',
)
_ALWAYS_ALLOWED = (
    *("seine", "fire", "fall", "electricity", "collapse", "emp", "measure", "save", "check", "opposed", "lamp"),
    *("set_plan", "remove_map", "blackout", "add_opponents", "prepare_exit", "end_operation"),
    *("end_fight", "leave_fight", "capture", "explosion", "rest", "clinic", "lockdown", "alarm"),
)

DECLARATION = Declaration(
    id="cyber",
    scenario=SCENARIO,
    seeks_rare=20,
    games=12,
    paths=2_100,  # two initiative rolls, through the steps that open a fight
    twins=2,
    hints={
        "actor": whose_turn,
        "targets": several(anyone),
        "undo.entry": played_entry,
        "fighters": a_pair,
        "surprised": seldom(several(anyone)),
        "threatened_by": seldom(several(a_foe), 0.6),
        "opposed.skill": one_of("stealth", "stealth", "strength"),
        "opportunity.decline": seldom(one_of(True)),
        "at": seldom(a_square, 0.6),
        "character.at": seldom(a_square, 0.5),
        "to": a_square_nearby,
        **{f"{do}.target": a_foe for do in ("attack", "charge")},
        **{f"{do}.weapon": seldom(own("gear"), 0.7) for do in ("attack", "throw", "autofire", "reload", "draw_weapon")},
        **{f"{do}.weapon": seldom(own("gear")) for do in ("charge", "coup_de_grace")},
        "explosion.weapon": one_of("grenade", "plastic", "emp_grenade", "knife"),
        "coup_de_grace.target": such_that(lambda each: each.helpless and each.fate != "dead"),
        "stabilise.target": such_that(lambda each: each.fate in ("dying", "stable", "disabled")),
        "bring_back.target": such_that(lambda each: each.fate == "dead"),
        "discover_tracker.target": such_that(lambda each: each.tracker),
        "restart.target": such_that(lambda each: each.off or each.stuttering),
        "erase_traces.actor": such_that(lambda each: "diver" in each.traits),
        "reload.actor": such_that(lambda each: each.fired),
        "pick_up.actor": such_that(lambda each: each.lying),
        "draw_weapon.off_hand": seldom(own("gear"), 0.2),
        "strafe": seldom(one_of("east", "south_west"), 0.3),
        "attack.off_hand": seldom(own("gear"), 0.2),
        **{f"{each.do}.actor": someone(lambda each, game, _: doors_in_reach(game, each)) for each in DOOR_ACTIONS},
        **{f"{each.do}.door": one_of(None) for each in DOOR_ACTIONS},
        "odds_for": one_of(None),
        "challenge": one_of(None, "1/2", "3"),
        "rouse.actor": such_that(lambda each: not each.npc),
        "rouse.target": in_state("stunned"),
        "smother.target": in_state("burning"),
        "dig_out.target": in_state("buried"),
        "release.target": in_state("captive"),
        "act_readied.actor": in_state("ready"),
        "stand_up.actor": in_state("prone"),
        "find_locker.targets": several(someone(lambda each, game, _: game.find(Locker, f"of:{each.id}"))),
        "enter_site.site": lambda player, fields: player.entity("site"),
        "site": seldom(lambda player, fields: player.entity("site"), 0.4),
        "implant": own("implants"),
        "restart.implant": own("off", "stuttering"),
        "reinstall.implant": own("spare_implants"),
        "end_state.state": own("states"),
        "heal.formula": one_of(None, "2d8+3"),
        "set_house.values": house_rules,
        "house.vitality": one_of(True, True, False),
        "damage": one_of("", "1d6", "2d8+1", "3"),
        "pulse_rounds": one_of("1d4", "2", ""),
        "days": one_of(None, None, 2),
        "add_opponents.copies": one_of(None, 2),
        "squad": one_of(None, 0, 1),
        **{f"wait.{unit}": seldom(one_of(1, 2)) for unit in ("minutes", "hours", "days")},
        "wait.rounds": one_of(None, 1, 2, 5),
        **cyber_shoves.HINTS,
        **cyber_grapple.HINTS,
        **cyber_special_attacks.HINTS,
        **cyber_afflictions.HINTS,
    },
    weights={
        **cyber_special_attacks.WEIGHTS,
        "answer": 40,
        "attack": 10,
        **dict.fromkeys(("cancel_prompt", "throw", "bluff", "delay"), 4),
        "edit": 4,
        "wait": 3,
        **dict.fromkeys(("move", "end_turn", "signal", "set_house", "pick_advantage"), 2),
        **dict.fromkeys(_ALWAYS_ALLOWED, 0.4),
        **cyber_afflictions.WEIGHTS,
        **cyber_grapple.WEIGHTS,
    },
    invariants=invariants,
    lifted_by_other_fields=[
        f"cyber.refused.{key}"
        for keys in (
            (
                "full",
                "rounds",
                "throw-it",
                "dead-arm",
                "no-time-to-draw",
                "in-hand",
                "no-attack-left",
            ),  # by another weapon
            ("too-far", "total-cover", "no-coup"),  # by a stated distance or cover
            ("where-to", "no-step", "exits-closed"),  # by a square, or by staying in the fight
            ("no-contact", "no-way-through", "no-way-out", "no-pit"),  # by a charge, or by a square
            ("not-burning", "not-under", "money"),  # by a target, or by a payer
            ("no-ally", "no-foe-in-reach"),  # by helping with a skill
        )
        for key in keys
    ],
    rightly_shown={
        "Creature dropped dropped_at dropped_earlier dropped_on": "a weapon within reach can be picked up",
        "Timer action subject": "a patient knows how many days of rest or care are left",
    },
    # A weapon that is struck from the gear leaves the ground too, where anyone may see it.
    looks_alike=lambda entity, twin: getattr(entity, "lying", None) == getattr(twin, "lying", None),
    rightly_shown_to_owners={
        "Creature dented fired held others_fired": "its odds and refusals follow its weapons",
        "Creature pilot": "a drone that has lost its pilot is refused its actions",
    },
    secrets=[
        Secret("a hidden token's existence", shadow('at = "B2", gear = ["katana"]'), "", steps_out, about="Ombre"),
        Secret(
            "a hidden token's square and numbers",
            shadow('at = "B3", gear = ["katana"], hp = 3'),
            shadow('at = "C2", hp = 40, ac = 20, implants = ["eyes"]'),
            steps_out,
            about="Ombre",
        ),
        Secret(
            "a guard out of sight",
            steps(CELL, LURKER),
            steps(CELL),
            is_found,
            about="Ombre",
            hinders=("cyber.refused.occupied", "cyber.refused.tokens-in-wall", "cyber.refused.tokens-beyond-edge"),
        ),
        Secret(
            "a closed sheet's numbers",
            edit("Cheffe", "hp = 24, will = 5, money = 700, soul = 4.5, level = 3"),
            "",
            numbers_count,
            about="Cheffe",
            hinders=("cyber.refused.money",),
        ),
        Secret("the GM's notes", edit("Ada", 'gm_notes = "Une taupe"'), "", about="Ada"),
        Secret(
            "a site's doubt",
            steps(*NEXT_SITE, 'do = "signal"'),
            steps(*NEXT_SITE),
            doubt_is_settled,
            about="Tour",
            hinders=("cyber.refused.not-calm",),
        ),
        Secret(
            "a tracker",
            released("true"),
            released("false"),
            lambda game, action, record: action.do == "discover_tracker",
            about="Clara",
        ),
    ],
)
