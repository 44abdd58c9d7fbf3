from paravent.engine.model.entities import name_key
from paravent.engine.model.fields import describe
from paravent.engine.play.prompts import Prompt, blocking
from paravent.engine.play.timers import timers_of
from paravent.systems.epsilon.defence import PrerolledDefence
from paravent.systems.epsilon.fight import Fight
from paravent.systems.epsilon.sheet import Character
from paravent.systems.epsilon.wounds import LoseBlood, Recover
from tests.properties.declaration import Declaration, Secret
from tests.properties.hints import one_of, seldom
from tests.properties.systems.maps import SMALL_MAP, maps_hold, moves_a_door

SCENARIO = """
system = "epsilon"

[character.Ada]
hp = 30
reaction = 3
armour = 1
skills = { firearms = 3, melee = 2 }
gear = ["light_pistol", "taser", "knife", "knife", "rocket_launcher"]

[character.Bruno]
hp = 40
reaction = 2
strength = 5
skills = { melee = 3, unarmed = 2 }
gear = ["shotgun", "sword", "brass_knuckles", "plastic"]

[character.Clara]
hp = 25
reaction = 1
rolled_for = true
ambidextrous = true
gear = ["heavy_pistol", "crossbow", "submachine_gun"]

[character.Vigile]
npc = true
open_sheet = true
hp = 20
reaction = 3
skills = { firearms = 2, melee = 2 }
gear = ["heavy_pistol", "shock_baton", "taser"]

[character.Cheffe]
npc = true
hp = 30
reaction = 1
skills = { heavy_weapons = 2, firearms = 2 }
gear = ["rocket_launcher", "light_pistol", "light_pistol"]

[character.Tireur]
npc = true
hidden = true
hp = 15
reaction = 2
skills = { firearms = 3 }
gear = ["assault_rifle"]
"""


def whose_turn(player, fields):
    fight = player.pick(player.game.find(Fight, "running"))
    return fight.turn if fight and player.chance(0.6) else player.entity("character")


def carried(player, fields):
    actor = player.game.lookup(Character, fields["actor"])
    return player.pick([*(actor.gear if actor else ()), "fists"])


def fitting_ammunition(player, fields):
    weapon = player.game.house.weapons.get(fields["weapon"])
    return player.pick(weapon.ammunition) if weapon and player.chance(0.4) else None


def invariants(game):
    maps_hold(game)
    for fight in game.find(Fight, "running"):
        assert blocking(game, fight.id) or game.get(Character, fight.turn).able, "the turn is with someone who is down"
    for character in game.find(Character):
        assert len(timers_of(game, character.id, Recover)) == character.stunned
        assert len(timers_of(game, character.id, LoseBlood)) == character.bleeding


def named(game, name):
    return next(iter(game.find(Character, name_key(name))), None)


def ids_in(action):
    if action.do == "answer":
        return set(action.reply.get("zone", ()))
    specs = describe(type(action)).values()
    return {id for spec in specs if spec.shape == "entity" for id in spec.items(getattr(action, spec.name))}


def changes_to(record, name):
    changes = (change for each in record.with_sequels() for change in each.changes)
    return [c for c in changes if isinstance(c.before, Character) and c.before.name == name]


def steps_out(game, action, record):
    """The shadow is revealed, fights, contends or travels with others, or is copied into a second secret."""
    shadow = named(game, "Ombre")
    if shadow is None:
        return bool(changes_to(record, "Ombre"))
    contends = action.do in ("opposed", "attack", "initiative", "answer", "clone") and shadow.id in ids_in(action)
    # The twin without the shadow refuses a party that names it, and so brings none of the others.
    escorts = action.do == "bring_team" and shadow.id in action.party and len(set(action.party)) > 1
    asked = any(shadow.id in p.subjects() and len(set(p.subjects())) > 1 for p in game.find(Prompt))
    pushes = moves_a_door(shadow.id, action, record)
    return not shadow.hidden or bool(Fight.of(game, shadow.id)) or contends or escorts or asked or pushes


def numbers_count(game, action, record):
    """The boss's sheet is opened, or one of its numbers decides something that everyone sees."""
    boss = named(game, "Cheffe")
    if boss is None:
        return bool(changes_to(record, "Cheffe"))
    if boss.open_sheet or not boss.npc or Fight.of(game, boss.id):
        return True
    if action.do in ("attack", "opposed", "initiative", "answer", "clone", "treat", "bleed") and boss.id in ids_in(
        action
    ):
        return True
    against_difficulty = getattr(action, "difficulty", None) is not None and boss.id in ids_in(action)
    wounded = any(
        change.after.bleeding or change.after.hp < change.before.hp for change in changes_to(record, "Cheffe")
    )
    return against_difficulty or wounded


def is_rolled(game, action, record):
    answered = (c.before.question for c in record.changes if isinstance(c.before, Prompt) and action.do == "answer")
    return any(getattr(question, "difficulty", None) in (-40, 40) for question in answered)


def is_used(game, action, record):
    return any(isinstance(change.before, PrerolledDefence) for change in record.changes)


def shadow(numbers):
    return f'{{do = "create", kind = "character", values = {{name = "Ombre", npc = true, hidden = true, {numbers}}}}}'


def edit(name, values):
    return f'{{do = "edit", target = "{name}", values = {{{values}}}}}'


def demand(difficulty):
    return (
        f'{{do = "demand_roll", actor = "Ada", skill = "melee", difficulty = {difficulty}, hidden_difficulty = true}}'
    )


def check(difficulty):
    return f'{{do = "check", actor = "Ada", skill = "melee", difficulty = {difficulty}, hidden_difficulty = true}}'


def preroll(dice):
    return f'{{do = "preroll_defence", actor = "Bruno", count = 2, dice = {dice}}}'


DECLARATION = Declaration(
    id="epsilon",
    scenario=SCENARIO + SMALL_MAP,
    hints={
        **{f"{do}.actor": whose_turn for do in ("attack", "dodge", "end_turn", "delay")},
        "attack.weapon": carried,
        "attack.second_weapon": lambda player, fields: carried(player, fields) if player.chance(0.4) else None,
        "attack.second_target": seldom(lambda player, fields: player.entity("character")),
        "attack.ammunition": fitting_ammunition,
        "attack.scope": seldom(one_of(1, 2)),
        "attack.kilograms": seldom(one_of(2)),
        "preroll_defence.count": one_of(1, 1, 2),
        "character.hp": one_of(-12, 0, 1, 8, 20, 30, 40),
        "character.side": one_of(None, None, "", "Rouge", "Bleu"),
        "damage": one_of("1d6", "2d4-1", "3", "1d3+1"),
        "extra": seldom(one_of("1d4")),
    },
    weights={"attack": 10, "start_fight": 2, "treat": 2, "end_fight": 0.3, "leave_fight": 0.5, "preroll_defence": 0.5},
    invariants=invariants,
    lifted_by_other_fields=("epsilon.refused.nothing-to-treat",),
    secrets=[
        Secret("a hidden NPC's existence", shadow("hp = 9"), "", steps_out, about="Ombre"),
        Secret(
            "a hidden NPC's numbers",
            shadow("hp = 2, reaction = 0, bleeding = true"),
            shadow('hp = 50, reaction = 7, armour = 3, skills = {melee = 4}, gear = ["sword"]'),
            steps_out,
            about="Ombre",
        ),
        Secret(
            "a closed NPC's numbers",
            edit("Cheffe", "hp = 5, reaction = 0, strength = 1"),
            edit("Cheffe", "hp = 50, max_hp = 50, reaction = 7, armour = 3, skills = {melee = 4}"),
            numbers_count,
            about="Cheffe",
        ),
        Secret("the GM's notes", edit("Ada", 'gm_notes = "Une taupe"'), "", about="Ada"),
        Secret("a hidden difficulty", f"{demand(-40)}, {check(30)}", f"{demand(40)}, {check(31)}", is_rolled),
        Secret(
            "defences rolled ahead",
            preroll([1, 1, 2, 3]),
            preroll([6, 6, 4, 5, 4]),
            is_used,
            about="Bruno",
            outsiders=("MJ", "Ada", "Bruno", ""),
        ),
    ],
)
