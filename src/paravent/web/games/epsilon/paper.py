"""Epsilon's printed sheet."""

from paravent.systems.epsilon.house import House
from paravent.systems.epsilon.skills import COMBAT_SKILLS, skill_title
from paravent.systems.epsilon.views import PrintedView
from paravent.web.rendering.paper import (
    Cell,
    Figures,
    Grid,
    Paper,
    Subject,
    Text,
    Track,
    Zone,
    flags_of,
    side_by_side,
    with_sign,
)
from paravent.web.rendering.responses import say, words

_BLANK_HP = 25
_TRAITS = ("one_handed", "ranged", "burst", "stuns", "area", "per_kilogram")


def paper(subject: Subject) -> Paper:
    house, fighter = subject.view.house(House), subject.view.get(PrintedView, subject.id)
    skills = dict.fromkeys(COMBAT_SKILLS) | (fighter.skills if fighter else {})
    rows = [(skill_title(name), with_sign(bonus)) for name, bonus in skills.items()]
    known = ", ".join(f"{words(title)}\u00a0{bonus}" for title, bonus in rows if bonus)
    return Paper(
        identity=subject.figures("side", "ambidextrous"),
        bands=[
            [Figures("", subject.figures("reaction", "strength", "armour", "stunned", "bleeding"))],
            [_hit_points(house, fighter)],
            side_by_side([say("epsilon.field.skills"), say("page.print.bonus")], rows, 3, least=6),
            [_weapons(subject, house, fighter)],
            [subject.text("belongings", 4)],
            [subject.text("notes", 2)],
        ],
        brief=[
            Figures("", subject.figures("hp", "max_hp", "reaction", "strength", "armour")),
            Text(say("epsilon.field.skills"), known),
            subject.text("gear"),
        ],
    )


def _hit_points(house: House, fighter: PrintedView | None) -> Track:
    zones = [
        Zone("", fighter.max_hp if fighter else _BLANK_HP, 1),
        Zone(say("epsilon.condition.unconscious"), 0, house.dead_at + 1),
        Zone(say("epsilon.condition.dead"), house.dead_at, house.dead_at),
    ]
    title = say("page.print.hit-points")
    return Track(title, zones, fighter.hp, fighter.max_hp) if fighter else Track(title, zones)


def _weapons(subject: Subject, house: House, fighter: PrintedView | None) -> Grid:
    def row(key: str) -> list[Cell]:
        weapon = house.weapons[key]
        might = fighter.strength_bonus if fighter and weapon.strength else 0
        traits = [*flags_of(weapon, *_TRAITS), subject.titles("ammunition", weapon.ammunition)]
        if weapon.minimum:
            traits.insert(0, say("page.print.entry", label=weapon.label("minimum"), value=weapon.minimum))
        damage = house.damage_of(key) + (with_sign(might) if might else "")
        skill = skill_title(weapon.skill)
        return [weapon.title(key), skill, with_sign(weapon.bonus or None), damage, " · ".join(filter(None, traits))]

    keys = fighter.at_hand if fighter else [key for key, weapon in house.weapons.items() if weapon.is_anybodys]
    head = [
        *(say("epsilon.field.weapons"), say("epsilon.field.skill"), say("page.print.bonus")),
        *(say("epsilon.field.damage"), say("page.print.traits")),
    ]
    return Grid(head, [row(key) for key in keys], least=8)
