"""A protected site, and the operation that the team has prepared against it."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from annotated_types import Ge, Le

from paravent.engine.builtin.opponents import READERS_LANGUAGE, Language
from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Entity, Sheet
from paravent.engine.model.fields import Characters, Flag, Mark, Number, Prose
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Audience, Id, Seat
from paravent.engine.model.visibility import Knowledge, Seen, reading
from paravent.engine.play.game import implements
from paravent.engine.play.timers import timers_of
from paravent.systems.cyber.house import Game, Modifier
from paravent.systems.cyber.sheet import Creature

State = Literal["calm", "doubt", "alert", "lockdown"]
Advantage = Literal["patrol", "window", "door", "initiative"]
OPERATION_ID = "operation"


class Site(Sheet):
    kind = "site"
    synonyms: ClassVar = {"kind": "category"}

    category: Literal["civil", "corporate", "sensitive"] = "corporate"
    here: Flag = True  # the team is on it
    couronne: Flag = False
    sense_motive: Modifier = 2  # of the guard at the screens
    guards: Characters = ()
    team: Characters = ()
    squad: Annotated[Number, Ge(0), Le(10)] = 2  # how many ready opponents come, where none are named
    names_in: Language = "fr"  # those of the ready opponents
    gm_notes: Prose = ""

    state: Annotated[State, Mark.INTERNAL, Knowledge.GM] = "calm"
    guards_arrived: Annotated[bool, Mark.INTERNAL, Knowledge.GM] = False
    team_arrived: Annotated[bool, Mark.INTERNAL, Knowledge.GM] = False
    radio: Seen[Annotated[bool, Mark.INTERNAL]] = False  # a guard is asking what is going on
    over: Annotated[bool, Mark.INTERNAL, Knowledge.GM] = False  # the alert has ended, and calm is on its way
    posted: Annotated[tuple[Id, ...], Mark.INTERNAL] = ()  # who came on this alert, or was left there by the team
    written_off: Annotated[tuple[Id, ...], Mark.INTERNAL] = ()  # staff whose death would be no news
    locked_maps: Annotated[tuple[Id, ...], Mark.INTERNAL] = ()  # whose doors this alert has locked
    locked_doors: Annotated[tuple[Id, ...], Mark.INTERNAL] = ()  # which calm releases

    def keys(self) -> Iterable[str]:
        return (*super().keys(), *(["here"] if self.here else []))

    @property
    def alerted(self) -> bool:
        return self.state in ("alert", "lockdown")

    @property
    def witnesses(self) -> Audience:
        return PUBLIC if self.here else GM_ONLY

    @property
    @reading(Knowledge.SIGHT)
    def noticed(self) -> State:
        return self.state if self.alerted else "calm"

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        if seat.is_gm:
            return Knowledge.GM
        # A site that is being written up while the team is on another will not be theirs.
        being_prepared = not game.ledger.get(self.id) and any(each.id != self.id for each in game.find(Site, "here"))
        return Knowledge.SIGHT if self.here and not being_prepared else Knowledge.NOTHING

    def as_known_by(self, seat: Seat, game: Game) -> "Site | None":
        if seat.is_gm:
            return self
        return Site(id=self.id, name=self.name, state=self.noticed, radio=self.radio, squad=0) if self.here else None

    def choices(self, game: Game) -> Iterable[Choices]:
        # Moving the team does more than set this flag, and has actions of its own.
        yield Choices("here", likely=False, useful=not (self.id or site_here(game)))
        yield Choices("names_in", likely=READERS_LANGUAGE)
        staff = [each.id for each in game.find(Creature) if each.npc or each.id in (*self.guards, *self.team)]
        yield Choices(("guards", "team"), among=staff, useful=bool(staff))


def site_here(game: Game) -> Site | None:
    return next(iter(game.find(Site, "here")), None)


def strike_off(game: Game, gone: set[Id]) -> None:
    """They no longer come on any site's alert."""
    for site in game.find(Site):
        lists = {name: getattr(site, name) for name in ("guards", "team", "posted", "written_off")}
        if any(not gone.isdisjoint(ids) for ids in lists.values()):
            game.update(site, **{name: tuple(id for id in ids if id not in gone) for name, ids in lists.items()})


def post_of(game: Game, creature: Creature) -> Site | None:
    """The site that names it, the team's first; any other guard is taken to be where the team is."""
    posts = [site for site in game.find(Site) if creature.id in (*site.guards, *site.team)]
    return max(posts, key=lambda post: post.here, default=site_here(game) if "guard" in creature.traits else None)


def staff_of(game: Game, site: Site) -> list[Creature]:
    npcs = (each for each in game.find(Creature) if each.npc)
    return [each for each in npcs if each.id in site.posted or ((post := post_of(game, each)) and post.id == site.id)]


def write_off(game: Game, site: Site, staff: Iterable[Creature]) -> None:
    """The site has done with them: if they die, nothing starts again."""
    alive = (each.id for each in staff if each.fate != "dead")
    game.update(site, written_off=tuple(dict.fromkeys((*game.get(Site, site.id).written_off, *alive))))


def write_off_on_leaving(game: Game, site: Site) -> None:
    """A guard whom no site names, and who is unhurt, may well be waiting at the next one."""
    named = (*site.guards, *site.team)
    write_off(game, site, [each for each in staff_of(game, site) if each.id in named or _may_succumb(game, each)])


def take_back_on_duty(game: Game, site: Site) -> None:
    """Those of its staff who have pulled through count again, wherever they fell."""
    staff = staff_of(game, site)
    for former in [each for each in game.find(Site) if each.written_off]:
        fit = {each.id for each in staff if each.conscious and (former.id == site.id or not _may_succumb(game, each))}
        game.update(former, written_off=tuple(id for id in former.written_off if id not in fit))


def _may_succumb(game: Game, creature: Creature) -> bool:
    return bool(creature.fate or timers_of(game, creature.id))


class Operation(Entity):
    kind = "operation"
    public = True
    bears_on_odds = True

    name: str = ""
    advantages: Seen[tuple[Advantage, ...]] = ()
    to_pick: Seen[int] = 0
    exit_prepared: Seen[bool] = False

    @property
    @implements("cyber.recon-door")
    def has_exit(self) -> bool:
        return self.exit_prepared or "door" in self.advantages


def operation(game: Game) -> Operation:
    return game.lookup(Operation, OPERATION_ID) or Operation(id=OPERATION_ID)
