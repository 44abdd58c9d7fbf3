"""Rest, a stay in a clinic, and having a recovered implant put back."""

from collections.abc import Iterable
from typing import Annotated

from paravent.engine.builtin.waiting import Wait
from paravent.engine.model.choices import Choices, Cost
from paravent.engine.model.fields import CharacterId, Flag, Key, RowOf
from paravent.engine.model.seats import GM_ONLY, PUBLIC, only
from paravent.engine.play.actions import ActorAction
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.timers import timers_of
from paravent.systems.cyber.actors_and_targets import OnSeveral
from paravent.systems.cyber.house import DAY, HOUR, Days, Game, ImplantKey
from paravent.systems.cyber.recovery.healing import keep_alive, tend
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.conditions import state_table
from paravent.systems.cyber.stat_block.skills import ABILITIES
from paravent.systems.cyber.stat_block.stats import MOST_IMPLANTS
from paravent.systems.cyber.turns.fight import Fight
from paravent.systems.cyber.turns.states import Tick, inflict, lift
from paravent.systems.cyber.wounds.ability_changes import weaken
from paravent.systems.cyber.wounds.healing_and_nonlethal import restore
from paravent.systems.cyber.wounds.vitality import heal_wounds
from paravent.text.message import Message, Refusal, message

MONEY = "¤"


def require_peace(game: Game, patient: Creature) -> None:
    if patient.fate == "dead" or not patient.living or Fight.of(game, patient.id):
        raise Refusal("cyber.refused.no-rest", who=patient.named)


def _recover(game: Game, patient: Creature, per_level: int, ability_points: int) -> None:
    untended = patient.fate == "dying" or "untended" in patient.states
    if untended or (patient.fate == "stable" and "tended" not in patient.states):
        game.say(only(patient.id), "cyber.line.no-recovery", who=patient)
        return
    game.say(only(patient.id), "cyber.line.recovers", who=patient)
    for ability in ABILITIES:
        weaken(game, patient.id, ability, -ability_points)
    if game.house.vitality:
        heal_wounds(game, patient.id, per_level * patient.level)
    else:
        restore(game, patient.id, per_level * patient.level)
    lift(game, patient.id, "exhausted", "fatigued")


class CatchBreath(Tick):
    """An hour's rest leaves the exhausted only fatigued."""

    do = "catch_breath"
    state = "exhausted"

    @part_of("cyber.conditions")
    def befall(self, game: Game, creature: Creature) -> None:
        if _is_at_rest(creature):
            lift(game, creature.id, "exhausted")
            inflict(game, creature.id, "fatigued")


def _is_at_rest(creature: Creature) -> bool:
    return "resting" in creature.states or "in_clinic" in creature.states


def start_catching_breath(game: Game, creature: Creature) -> None:
    """The hour runs from the rest or from the exhaustion, whichever came last."""
    if "exhausted" in creature.states and _is_at_rest(creature):
        CatchBreath(subject=creature.id).start(game, HOUR)


class Stay(Tick):
    days: int

    def go_on(self, game: Game) -> None:
        if self.days > 1:
            self.changed({"days": self.days - 1}).start(game, DAY)
        else:
            lift(game, self.subject, self.state)

    def begin(self, game: Game, pace: int = 1) -> None:
        lift(game, self.subject, "resting", "in_clinic")
        start_catching_breath(game, inflict(game, self.subject, self.state, count=pace))
        self.start(game, DAY)


class DayOfRest(Stay):
    do = "day_of_rest"
    state = "resting"

    in_bed: bool

    @rule("cyber.rest")
    def befall(self, game: Game, creature: Creature) -> None:
        convalesced = lift(game, creature.id, "convalescent")
        points = (2 if self.in_bed or convalesced else 1) * max(creature.states["resting"], 1)
        _recover(game, creature, points, points)
        self.go_on(game)


class _Care(OnSeveral):
    passes_time = True

    def check(self, game: Game, target: Creature) -> None:
        require_peace(game, target)


class Rest(_Care):
    do = "rest"

    days: Days = 1
    in_bed: Flag = False
    long_term_care: Flag = False
    later: Flag = False  # the days pass with the clock, and not now

    def run(self, game: Game) -> None:
        for sleeper in self.checked(game):
            if self.long_term_care:
                tend(game, sleeper)
            days = DayOfRest(subject=sleeper.id, days=self.days, in_bed=self.in_bed)
            pace = 2 if self.long_term_care else 1
            if not _amend_stay(game, sleeper, then_rest=days, rest_pace=pace):
                days.begin(game, pace)
        if not self.later:
            game.then(Wait(days=self.days))


class DayInClinic(Stay):
    do = "day_in_clinic"
    state = "in_clinic"

    # What is left of a rest ordered meanwhile: the days paid for come first, and count toward it.
    then_rest: DayOfRest | None = None
    rest_pace: int = 1

    @part_of("cyber.clinic")
    def befall(self, game: Game, creature: Creature) -> None:
        """Three times what bed rest gives, and one more ability point than it does."""
        _recover(game, creature, per_level=6, ability_points=3)
        asked = self.then_rest
        left = asked.changed({"days": asked.days - 1}) if asked and asked.days > 1 else None
        self.changed({"then_rest": left}).go_on(game)
        if left and self.days == 1:
            left.begin(game, self.rest_pace)


def _amend_stay(game: Game, patient: Creature, more_days: int = 0, **changes: object) -> bool:
    """Returns whether there was a stay under way."""
    for timer in timers_of(game, patient.id, DayInClinic):
        assert isinstance(timer.action, DayInClinic)
        days = timer.action.days + more_days
        game.update(timer, action=timer.action.changed({"days": days, **changes}))
        game.say(only(patient.id), "cyber.line.stay-goes-on", rule="cyber.clinic", who=patient, count=days)
        return True
    return False


def charge(game: Game, payer: Creature, price: int) -> None:
    payer = game.get(Creature, payer.id)
    if price > payer.money:
        raise Refusal("cyber.refused.money", who=payer.named, price=price, left=payer.money)
    game.update(payer, money=payer.money - price)
    game.say(only(payer.id), "cyber.line.pays", who=payer, price=price, left=payer.money - price)


class Admit(_Care):
    do = "clinic"

    clinic: Annotated[Key, RowOf("clinics")]
    days: Days = 1
    payer: CharacterId = ""  # by default, each pays for themself
    disloyal: Flag = False
    later: Flag = False

    @part_of("cyber.clinic")
    def run(self, game: Game) -> None:
        for patient in self.checked(game):
            self.admit(game, patient)
        if not self.later:
            game.then(Wait(days=self.days))

    @rule("cyber.clinic")
    def admit(self, game: Game, patient: Creature) -> None:
        clinic = game.house.clinics[self.clinic]
        game.say(PUBLIC, "cyber.line.admitted", who=patient, clinic=clinic.title(self.clinic), count=self.days)
        charge(game, game.get(Creature, self.payer or patient.id), self.fee(game))
        if clinic.records:
            game.say(only(patient.id), "cyber.line.recorded", who=game.update(patient, on_record=True))
        elif self.disloyal:
            game.say(GM_ONLY, "cyber.line.recorded", who=game.update(patient, on_record=True))
        keep_alive(game, patient)
        lift(game, patient.id, *state_table(game).ending_with("clinic"))
        if not _amend_stay(game, patient, self.days):
            DayInClinic(subject=patient.id, days=self.days).begin(game, pace=3)

    def fee(self, game: Game) -> int:
        """For each patient."""
        return game.house.clinics[self.clinic].price * self.days

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices("clinic", title=lambda key: _with_price(game, key), rank=list(game.house.clinics).index)

    def price(self, game: Game) -> Iterable[Cost]:
        yield Cost(self.fee(game) * len(set(self.targets)), MONEY)


def _with_price(game: Game, key: str) -> Message:
    """The price comes first, since a phone cuts a long choice short."""
    clinic = game.house.clinics[key]
    return message("cyber.part.clinic", price=clinic.price, name=clinic.title(key))


class Reinstall(ActorAction):
    do = "reinstall"

    implant: ImplantKey

    @rule("cyber.reinstall")
    def run(self, game: Game) -> None:
        patient, key = game.get(Creature, self.actor), self.implant
        require_peace(game, patient)
        if "captive" in patient.states:
            raise Refusal("cyber.refused.unable", who=patient.named, state=message("cyber.state.captive"))
        if key not in patient.spare_implants or len(patient.implants) >= MOST_IMPLANTS:
            raise Refusal("cyber.refused.no-spare", who=patient.named).about("implant")
        implant, spares = game.house.implants[key], list(patient.spare_implants)
        spares.remove(key)
        charge(game, patient, self.fee(game))
        game.update(patient, spare_implants=tuple(spares), implants=(*patient.implants, key))
        game.say(only(patient.id), "cyber.line.reinstalled", who=patient, implant=implant.title(key))
        if implant.slot == "arm":
            lift(game, patient.id, "one_armed")
        if "in_clinic" not in patient.states:
            inflict(game, patient.id, "convalescent")  # its day is one of bed rest, whatever rest is ordered
        if not _is_at_rest(patient):
            DayOfRest(subject=patient.id, days=1, in_bed=True).begin(game)

    def fee(self, game: Game) -> int:
        return game.house.implants[self.implant].price // 10

    def price(self, game: Game) -> Iterable[Cost]:
        yield Cost(self.fee(game), MONEY)
