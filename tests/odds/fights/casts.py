"""Seeded casts for each game, varied enough to reach all that its sketch covers."""

from random import Random

from paravent.engine.forecast.forecasters import Tactics
from paravent.scenario.endings import question_of
from paravent.scenario.reading import read_text
from tests.table import toml


def ask(system, sections, *steps, **tactics):
    document = {"system": system, **sections, "step": list(steps)}
    text = "\n".join(f"{key} = {toml(value)}" for key, value in document.items())
    return question_of(read_text(text), Tactics(**tactics))


def _sides(random):
    sizes = [random.randint(1, 3) for _ in range(random.choice([2, 2, 3]))]
    sides = [side for side, size in zip("abc", sizes, strict=False) for _ in range(size)]
    random.shuffle(sides)
    return {f"N{place}": side for place, side in enumerate(sides)}


def epsilon(random):
    def sheet(side):
        gear = random.choice(["knife", "light_pistol", "assault_rifle", "taser", "rocket_launcher", "shotgun", ""])
        return {
            "side": side,
            "hp": random.randint(2, 25),
            "reaction": random.randint(0, 4),
            "armour": random.randint(0, 2),
            "strength": random.randint(2, 6),
            "skills": {"firearms": random.randint(0, 3), "melee": random.randint(0, 3)},
            "gear": [gear] if gear else [],
            "bleeding": random.random() < 0.2,
            "stunned": random.random() < 0.1,
        }

    house = {"stun_seconds": random.choice([6, 15, 180]), "dead_at": random.choice([0, -3, -10])}
    return {"house": house, "character": {name: sheet(side) for name, side in _sides(random).items()}}, {}


def gumshoe(random):
    def sheet(side):
        abilities = ("shooting", "weapons", "hand_to_hand", "athletics")
        gear = random.choice(["light_pistol", "knife", "shotgun", "assault_rifle", ""])
        return {
            "side": side,
            "npc": side != "a",
            "ratings": {"health": random.randint(3, 10)} | {each: random.choice([0, 6, 6, 8]) for each in abilities},
            "pools": {"stability": random.choice([4, 4, -1])},
            "gear": [gear] if gear else [],
            "armour": random.choice([0, 0, 2]),
            "encumbrance": random.choice([0, 0, 1]),
            "inhuman": random.random() < 0.2,
            "ailments": ["depression"] * (random.random() < 0.1),
        }

    cast = {name: sheet(side) for name, side in _sides(random).items()}
    start = {key: [name for name in cast if random.random() < 0.2] for key in ("surprised", "holstered")}
    start["holstered"] = [name for name in start["holstered"] if cast[name]["gear"]]
    return {"house": {"lethal_firearms": random.random() < 0.5}, "character": cast}, start


def chase(random):
    def sheet():
        ratings = {"health": 6} | {each: random.choice([0, 4, 7, 10]) for each in ("athletics", "driving")}
        return {"ratings": ratings, "pools": {"health": random.choice([6, 6, -1])}}

    start = {"runner": "A", "pursuer": "B", "ability": random.choice(["athletics", "driving"])}
    start |= {"terrain": random.choice(["normal", "open", "cramped"]), "maximum": random.randint(4, 12)}
    start |= {edge: random.choice(["runner", "pursuer"]) for edge in ("faster", "nimbler")}
    return {"character": {"A": sheet(), "B": sheet()}}, start


def cyber(random):
    def sheet(side):
        return {
            "side": side,
            "hp": random.randint(2, 30),
            "ac": random.randint(10, 17),
            "dexterity": random.choice([10, 14]),
            "strength": random.choice([8, 14]),
            "constitution": random.choice([0, 10, 10, 14]),
            **{bonus: random.randint(0, 8) for bonus in ("melee", "ranged", "fortitude", "initiative")},
            "base_attack": random.choice([1, 6, 11]),
            "reduction": random.choice([0, 0, 3]),
            "helmet": random.random() < 0.3,
            "traits": random.choice([[], [], ["diehard"], ["point_blank"]]),
            "implants": ["nanites"] * (random.random() < 0.2),
            "gear": [random.choice(["pistol", "shotgun", "katana", "sniper_rifle", "pepperbox", "musket"])],
        }

    small = {"category": "ranged", "increment": 6, "damage": "2d8", "threat": 18}
    weapons = {"pepperbox": small | {"magazine": 2}, "musket": small | {"magazine": 1, "slow_reload": True}}
    cast = {name: sheet(side) for name, side in _sides(random).items()}
    return {"weapon": weapons, "character": cast}, {"surprised": [name for name in cast if random.random() < 0.2]}


def extranet(random):
    def ship(name, side):
        return {
            "side": side,
            "pilot": name,
            "extras": random.randint(0, 3),
            "shield": random.random() < 0.6,
            "armed": side == "a" or random.random() < 0.9,
            "equipment": ["targeting_computer"] * (random.random() < 0.3),
            "hit": random.choice([[], [], ["port"], ["cockpit"]]),
        }

    sides = _sides(random)
    crew = {
        name: {"conditions": random.choice([[], [], ["burnt"], ["unconscious"], ["amphetamine"]])} for name in sides
    }
    ships = {f"S{name}": ship(name, side) for name, side in sides.items()}
    return {"character": crew, "ship": ships}, {"miniatures": random.random() < 0.3}


CASTS = {"epsilon": epsilon, "gumshoe": gumshoe, "chase": chase, "cyber": cyber, "extranet": extranet}


def question(game, seed):
    random = Random(f"{game} {seed}")
    sections, start = CASTS[game](random)
    system, do = ("gumshoe", "start_chase") if game == "chase" else (game, "start_fight")
    tactics = {"fire": random.choice(["focus", "spread"])} | {
        key: random.randint(0, 3) for key in ("spend", "rival_spend")
    }
    return ask(system, sections, {"do": do, **start}, **tactics)
