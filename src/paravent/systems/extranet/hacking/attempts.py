"""An attempt on an account: its risk, its prize, and what a failure brings."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated

from annotated_types import MaxLen

from paravent.dice.chance import Tray
from paravent.dice.percentile import percent_chance
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Count
from paravent.engine.model.seats import GM_ONLY, Id, only
from paravent.engine.play.actions import By
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.timers import now
from paravent.systems.extranet.calendar import calendar
from paravent.systems.extranet.hacking.consequences import note_failure
from paravent.systems.extranet.hacking.mail_theft import open_mailbox
from paravent.systems.extranet.hacking.risks import Prize, Terms, rates_for
from paravent.systems.extranet.hacking.tools import HackersAction, find_vulnerability, hacker_named, target_of
from paravent.systems.extranet.house import Game, ProgramKey
from paravent.systems.extranet.network.bank import move
from paravent.systems.extranet.network.hack_points import Tally, tally
from paravent.systems.extranet.network.inventory import Lot, spend
from paravent.systems.extranet.network.mail import notify
from paravent.systems.extranet.sheets import Character, ForStaff, require_skill
from paravent.text.message import Refusal, Sum, message


class Attempt(ForStaff):
    """The evidence, for staff alone."""

    kind = "attempt"

    at: int
    hacker: Id
    hacker_name: str
    target: Id
    target_name: str
    prize: Prize
    points: tuple[str, ...]
    risk: int
    succeeded: bool
    payment: Id

    def keys(self) -> Iterable[str]:
        return (f"by:{self.hacker}", f"on:{self.target}", f"payment:{self.payment}")


class Hack(HackersAction):
    do = "hack"

    prize: Prize = "credits"
    extra: Count = 0  # more percent of the balance, or more mails
    programs: Annotated[tuple[ProgramKey, ...], MaxLen(10)] = ()

    @rule("extranet.hack-attempt")
    def run(self, game: Game) -> None:
        hacker = hacker_named(game, self.actor)
        target = target_of(game, hacker, self.target)
        programs, held = sorted(set(self.programs)), tally(game, hacker.id, target.id)
        points = held.points(game.house)
        _require_skill_for(game, self.prize, hacker)
        _require_within_limit(game, target, hacker, programs)
        _require_points(game, target, hacker)
        agreed = _agree_terms(game, hacker, self, programs)
        _run_programs(game, hacker, programs)
        fresh = {"since": game.occasion.number, "attempted_in": calendar(game).event}
        game.put(Tally.read({"id": held.id, "hacker": hacker.id, "target": target.id} | fresh))
        risk = min(agreed.risk + _firewall(game, target), 100)
        # The die is the staff's: it would tell the hacker that something of the target's had raised the risk.
        tray = Tray(message("extranet.die.hack"), subject=target.id)
        failed = percent_chance(game.dice, risk, tray)
        game.say(GM_ONLY, "extranet.line.hack-roll", who=hacker, target=target, risk=risk, roll=Sum.of(*tray.terms))
        payment = ""
        if failed:
            _fail(game, hacker, target)
        else:
            game.note("success")
            game.say(only(hacker.id), "extranet.line.hack-succeeds", who=hacker, target=target)
            payment = _steal_credits(game, hacker, target, agreed.take) if self.prize == "credits" else ""
            if self.prize == "mail":
                open_mailbox(game, hacker, target, agreed.take)
            find_vulnerability(game, hacker, target)
        who = {"hacker": hacker.id, "hacker_name": hacker.name, "target": target.id, "target_name": target.name}
        outcome = {"succeeded": not failed, "payment": payment}
        game.add(Attempt, at=now(game), prize=self.prize, points=points, risk=risk, **who, **outcome)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield from super().choices_for(game, actor)
        yield Choices("target", require=partial(_require_points, hacker=actor))
        yield Choices("target", require=partial(_require_within_limit, hacker=actor, programs=actor.programs))
        yield Choices("prize", require=partial(_require_skill_for, hacker=actor))
        yield Choices("programs", among=actor.programs, where=lambda key: game.house.programs[key].helps)


def _require_skill_for(game: Game, prize: Prize, hacker: Character) -> None:
    if prize == "mail":
        require_skill(game, hacker, "cryptography")


def _require_points(game: Game, target: Character, hacker: Character) -> None:
    if (count := len(tally(game, hacker.id, target.id).points(game.house))) < game.house.points_needed:
        raise Refusal("extranet.refused.points", count=count, needed=game.house.points_needed)


@rule("extranet.hack-limit")
def _require_within_limit(game: Game, target: Character, hacker: Character, programs: Iterable[str]) -> None:
    game.cite(game.rule)
    lifted = any(game.house.programs[key].lifts_limit for key in programs)
    if tally(game, hacker.id, target.id).tried_in_this_event(game) and not lifted:
        raise Refusal("extranet.refused.once-per-event")


class AllowHack(HackersAction):
    """Programs are only one way round the limit: staff grant the others."""

    do = "allow_hack"
    by = By.GM

    @rule("extranet.hack-waiver")
    def run(self, game: Game) -> None:
        hacker, target = hacker_named(game, self.actor), game.get(Character, self.target)
        held = tally(game, hacker.id, target.id)
        if not held.tried_in_this_event(game):
            raise Refusal("extranet.refused.not-tried", who=hacker.named, target=target.named)
        game.update(held, attempted_in=None)
        game.say(only(hacker.id), "extranet.line.may-retry", who=hacker, target=target)


@part_of("extranet.hack-risk")
def _agree_terms(game: Game, hacker: Character, hack: Hack, programs: list[str]) -> Terms:
    game.cite(game.rule)
    agreed = rates_for(game.house, hacker.skills, programs).terms(hack.prize, hack.extra, programs)
    if agreed.risk >= 100:
        raise Refusal("extranet.refused.certain-failure").about("extra")
    return agreed


@rule("extranet.hack-programs")
def _run_programs(game: Game, hacker: Character, programs: list[str]) -> None:
    for key in programs:
        if not game.house.programs[key].helps:
            raise Refusal("extranet.refused.no-help", program=game.house.title("programs", key))
        game.cite(game.rule)
    spend(game, hacker.id, tuple(Lot("programs", key, 1) for key in programs))


def _firewall(game: Game, target: Character) -> int:
    """The best one held. It is not used up, which would tell its holder of the attempt."""
    guard = max((game.house.programs[key].guards for key in target.programs), default=0)
    if guard:
        game.cite("extranet.hack-programs")
    return guard


@rule("extranet.hack-credits")
def _steal_credits(game: Game, hacker: Character, target: Character, share: int) -> Id:
    game.cite(game.rule)
    payment = move(game, target.id, hacker.id, target.credits * share // 100, "theft")
    return payment.id if payment else ""


@rule("extranet.hack-failure")
def _fail(game: Game, hacker: Character, target: Character) -> None:
    game.say(only(hacker.id), "extranet.line.hack-fails", who=hacker, target=target)
    notify(game, target, message("extranet.mail.alert"), message("extranet.mail.alert-body"))
    earlier = [past for past in game.find(Attempt, f"by:{hacker.id}") if not past.succeeded]
    note_failure(game, hacker, len(earlier) + 1)
