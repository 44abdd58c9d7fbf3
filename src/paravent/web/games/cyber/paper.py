"""A runner's printed sheet."""

from paravent.systems.cyber.house import House
from paravent.systems.cyber.stat_block.skills import ABILITIES, SKILLS
from paravent.systems.cyber.stat_block.stats import SAVES
from paravent.systems.cyber.views import AtRest, PrintedView
from paravent.systems.cyber.wounds.dying import DEAD_AT
from paravent.text.matching import alphabetical
from paravent.web.games.cyber.afflictions import state_in_words
from paravent.web.rendering.paper import (
    Block,
    Boxes,
    Cell,
    Figure,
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

_BLANK_HP, _BLANK_WOUNDS = 50, 20
_TRAITS = ("automatic", "silenced", "scatters", "two_handed", "paralyses", "slow_reload", "energy")


def paper(subject: Subject) -> Paper:
    house, runner = subject.view.house(House), subject.view.get(PrintedView, subject.id)
    rest, label = runner.at_rest if runner else None, subject.kind.label
    saves = [Figure(label(save), with_sign(rest and rest.tests[save])) for save in SAVES]
    armour = Figure(label("ac"), rest.ac if rest else "")
    initiative = Figure(label("initiative"), with_sign(rest and rest.initiative))
    speed = Figure(say("page.print.speed"), rest.speed if rest else "")
    threshold = [] if house.vitality else [Figure(label("threshold"), (rest and rest.threshold) or "")]
    scores = [_ability(subject, rest, name) for name in ABILITIES]
    skills = _skills(subject, rest)
    trained = ", ".join(f"{title}\u00a0{skills[title]}" for title in _trained(subject))
    return Paper(
        identity=subject.figures("level", "armour", "xp", "money"),
        bands=[
            [Figures("", scores)],
            [Figures("", [armour, *subject.figures("reduction", "base_attack"), initiative, speed, *saves])],
            *([track] for track in _tracks(house, runner)),
            [Figures("", [*threshold, *subject.figures("nonlethal", "helmet", "soul", "cracks", "traces")])],
            *([text] for text in _states(subject, runner)),
            [_weapons(house, runner)],
            side_by_side([say("page.print.skills"), say("page.print.bonus")], list(skills.items()), 3, least=4),
            [_implants(subject, house), subject.text("traits")],
            [subject.text("belongings", 2)],
            [subject.text("notes", 1)],
        ],
        brief=_brief(subject, runner, [armour, *threshold, initiative, *saves], trained) if runner else [],
    )


def _ability(subject: Subject, rest: AtRest | None, name: str) -> Figure:
    label = subject.kind.label(name)
    return Figure(label, rest.scores[name], with_sign(rest.tests[name])) if rest else Figure(label)


def _states(subject: Subject, runner: PrintedView | None) -> list[Text]:
    """The figures are printed without them."""
    titles = [state_in_words(subject.view, state) for state in runner.showing] if runner else []
    return [Text(say("cyber.field.states"), ", ".join(titles))] if titles else []


def _trained(subject: Subject) -> list[str]:
    return [words(subject.view.system.word("skills", key)) for key in subject.shown.get("skills", ())]


def _skills(subject: Subject, rest: AtRest | None) -> dict[str, str]:
    keys = (*SKILLS, *subject.shown.get("skills", ()))
    bonuses = {words(subject.view.system.word("skills", key)): with_sign(rest and rest.tests[key]) for key in keys}
    return dict(sorted(bonuses.items(), key=lambda each: alphabetical(each[0])))


def _tracks(house: House, runner: PrintedView | None) -> list[Track]:
    hp, most = (runner.hp, runner.max_hp) if runner else (None, None)
    standing = Zone("", most or _BLANK_HP, 1)
    if not house.vitality:
        zones = [standing, Zone(say("page.print.dying"), 0, DEAD_AT)]
        return [Track(say("page.print.hit-points"), zones, hp, most)]
    wounds, most_wounds = (runner.wounds, runner.max_wounds) if runner else (None, None)
    return [
        Track(say("page.print.vitality"), [standing], hp, most),
        Track(say("cyber.field.wounds"), [Zone("", most_wounds or _BLANK_WOUNDS, 0)], wounds, most_wounds),
    ]


def _weapons(house: House, runner: PrintedView | None) -> Grid:
    def row(key: str, attack: int | None, bonus: int) -> list[Cell]:
        weapon = house.weapons[key]
        threat = "20" if weapon.threat == 20 else f"{weapon.threat}\N{EN DASH}20"
        multiplier = "" if house.vitality else f" \N{MULTIPLICATION SIGN}{weapon.multiplier}"
        traits = [*flags_of(weapon, *_TRAITS), *[say("page.print.nonlethal")] * weapon.nonlethal]
        if weapon.bursts:
            traits.append(say("page.print.blast", radius=weapon.radius, dc=weapon.reflex_dc))
        return [
            weapon.title(key),
            with_sign(attack),
            (runner.damage_dice if runner else {}).get(key, weapon.damage) + (with_sign(bonus) if bonus else ""),
            "" if weapon.bursts else threat + multiplier,
            "" if weapon.in_melee else weapon.increment,
            Boxes(weapon.magazine, runner.loaded.get(key) if runner else None),
            " · ".join(traits),
        ]

    head = [
        *(say("cyber.field.weapons"), say("page.print.attack"), say("cyber.field.damage"), say("page.print.critical")),
        *(say("page.print.increment"), say("page.print.magazine"), say("page.print.traits")),
    ]
    figures = runner.at_rest.weapons if runner else {"fists": (None, 0)}
    return Grid(head, [row(key, *each) for key, each in figures.items()], least=max(len(figures) + 1, 6))


def _implants(subject: Subject, house: House) -> Grid:
    def row(key: str) -> list[Cell]:
        ticks = (Boxes(1, left=int(key not in subject.shown[name])) for name in ("isolated", "off"))
        return [house.title("implants", key), *ticks]

    head = [say("cyber.field.implants"), say("page.print.isolated"), say("page.print.switched-off")]
    return Grid(head, [row(key) for key in subject.shown.get("implants", ())], least=4)


def _brief(subject: Subject, runner: PrintedView, figures: list[Figure], skills: str) -> list[Block]:
    health = [Figure(say("page.sheets.hp"), f"{runner.hp}/{runner.max_hp}")]
    if runner.max_wounds:
        health.append(Figure(say("cyber.field.wounds"), f"{runner.wounds}/{runner.max_wounds}"))
    return [
        Figures("", [*health, *figures]),
        *_states(subject, runner),
        Text(say("page.print.skills"), skills),
        *map(subject.text, ("gear", "implants", "soul")),
    ]
