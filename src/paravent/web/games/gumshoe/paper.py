"""An agent's printed sheet."""

from collections import Counter

from paravent.systems.gumshoe.combat.range_and_cover import ranges_of
from paravent.systems.gumshoe.house import House
from paravent.systems.gumshoe.sheet import BODY, GRAVE, LAST
from paravent.systems.gumshoe.views import AgentView, AssetView, TieView
from paravent.text.matching import alphabetical
from paravent.text.message import message
from paravent.web.games.gumshoe.assets import with_owner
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
    side_by_side,
    with_sign,
)
from paravent.web.rendering.responses import say, words

_INVESTIGATIVE = ("academic", "interpersonal", "technical")
_BLANK_BODY, _BLANK_GENERAL, _BLANK_INVESTIGATIVE = 15, 12, 4  # boxes
_ZONES = {
    "health": ("gumshoe.condition.hurt", "gumshoe.condition.seriously_wounded"),
    "stability": ("gumshoe.mind.shaken", "gumshoe.mind.shattered"),
}


def paper(subject: Subject) -> Paper:
    house, agent = subject.view.house(House), subject.view.get(AgentView, subject.id)
    threshold = Figure(say("gumshoe.field.hit_threshold"), subject.shown.get("hit_threshold", ""))
    listed = subject.view.listed_house(House)
    general = _pools(listed, agent, "general", _BLANK_GENERAL)
    return Paper(
        identity=subject.figures("speciality", "drive", *["second_drive"] * bool(subject.value("second_drive"))),
        bands=[
            [Figures("", [threshold, *subject.figures("armour", "encumbrance", "experience")])],
            *([_track(house, agent, key)] for key in BODY),
            side_by_side([say("page.print.general-abilities"), "", say("page.print.pool")], general, 2),
            _investigative(listed, agent),
            [_weapons(house, agent)],
            [_assets(subject, "network", "page.print.contacts"), _assets(subject, "cover", "page.print.covers")],
            [_trust(subject), _ailments(subject)],
            [subject.text("belongings"), subject.text("devices")],
            [subject.text("background")],
            [subject.text("notes", 2)],
        ],
        brief=_brief(subject, house, agent, threshold) if agent else [],
    )


def _track(house: House, agent: AgentView | None, key: str) -> Track:
    low, grave = map(say, _ZONES[key])
    top = agent.ratings[key] if agent else _BLANK_BODY
    zones = [Zone("", top, 1), Zone(low, 0, GRAVE + 1), Zone(grave, GRAVE, LAST)]
    title = house.title("abilities", key)
    return Track(title, zones, agent.pools[key], top) if agent else Track(title, zones)


def _abilities(house: House, *categories: str) -> dict[str, str]:
    found = (key for key, row in house.abilities.items() if row.category in categories and key not in BODY)
    titles = ((key, words(house.title("abilities", key))) for key in found)
    return dict(sorted(titles, key=lambda each: alphabetical(each[1])))


def _pools(house: House, agent: AgentView | None, category: str, blank: int) -> list[list[Cell]]:
    def cells(key: str) -> list[Cell]:
        if not agent:
            return ["", Boxes(blank)]
        return [agent.ratings.get(key, ""), Boxes(agent.ratings.get(key, 0), agent.pools.get(key))]

    return [[title, *cells(key)] for key, title in _abilities(house, category).items()]


def _investigative(house: House, agent: AgentView | None) -> list[Block]:
    groups = {category: _pools(house, agent, category, _BLANK_INVESTIGATIVE) for category in _INVESTIGATIVE}
    height = max(map(len, groups.values()))
    head = ["", say("page.print.pool")]
    return [Grid([message(f"gumshoe.category.{each}"), *head], rows, height) for each, rows in groups.items()]


def _weapons(house: House, agent: AgentView | None) -> Grid:
    def row(key: str, count: int) -> list[Cell]:
        weapon = house.weapons[key]
        name = words(weapon.title(key)) + (f" \N{MULTIPLICATION SIGN}{count}" if count > 1 else "")
        reach = message(f"gumshoe.range.{ranges_of(weapon)[-1]}") if weapon.ranged else ""
        return [name, house.title("abilities", weapon.ability), with_sign(weapon.damage), reach]

    carried = Counter(agent.gear if agent else ()) | Counter(["fists"])
    head = [
        *(say("gumshoe.field.weapons"), say("gumshoe.field.ability")),
        *(say("gumshoe.field.damage"), say("page.print.longest-range")),
    ]
    return Grid(head, [row(key, count) for key, count in carried.items()], least=5)


def _assets(subject: Subject, ability: str, title: str) -> Grid:
    def row(asset: AssetView) -> list[Cell]:
        name = f"{asset.name} ({asset.description})" if asset.description else asset.name
        return [with_owner(name, asset), say("page.print.blown") if asset.blown else Boxes(asset.rating, asset.pool)]

    assets = subject.view.find(AssetView, f"of:{subject.id}") if subject.id else []
    rows = [row(each) for each in assets if each.ability == ability]
    return Grid([say(title), say("page.print.pool")], rows, least=max(len(rows) + 1, 5))


def _trust(subject: Subject) -> Grid:
    """As each giver believes it to be: a betrayal is never on a sheet that they could read over a shoulder."""
    ties = subject.view.find(TieView, f"holder:{subject.id}") if subject.id else []
    givers = ((Subject(subject.view, tie.giver).shown.get("name"), tie.shown["trust"]) for tie in ties)
    rows: list[list[Cell]] = [[name, Boxes(points)] for name, points in givers if name and points]
    return Grid([say("page.print.trust-from"), say("gumshoe.field.points")], rows, least=4)


def _ailments(subject: Subject) -> Text:
    figures = [each for each in subject.figures("dormant", "fixation") if each.value]
    details = [say("page.print.entry", label=each.label, value=each.value) for each in figures]
    return Text(say("gumshoe.field.ailments"), "\n".join(filter(None, [subject.value("ailments"), *details])))


def _brief(subject: Subject, house: House, agent: AgentView, threshold: Figure) -> list[Block]:
    def rated(*categories: str) -> str:
        held = _abilities(house, *categories).items()
        return ", ".join(f"{title}\u00a0{agent.ratings[key]}" for key, title in held if key in agent.ratings)

    body = [Figure(house.title("abilities", key), f"{agent.pools[key]} / {agent.ratings[key]}") for key in BODY]
    return [
        Figures("", [*body, threshold, *subject.figures("armour")]),
        Text(say("page.print.general-abilities"), rated("general")),
        Text(say("page.print.investigation"), rated(*_INVESTIGATIVE)),
        subject.text("gear"),
        subject.text("drive"),
    ]
