"""How the journal's lines read as outcomes."""

from collections.abc import Iterator

from paravent.engine.secrets.viewpoint import ReadLine
from paravent.story.outcomes import (
    BLOWS,
    CRITICAL_HIT,
    Outcomes,
    Untold,
    amount_in,
    change_in,
    hit,
    in_arithmetic,
    like,
    miss,
    unless_followed_by,
)
from paravent.text.message import Message, Value, message

_ROLL, _PASSES, _FAILS = "cyber.line.roll", "cyber.line.passes", "cyber.line.fails"
_HP, _REDUCTION, _NONLETHAL = "cyber.line.hp", "cyber.line.reduction", "cyber.line.nonlethal"
_GAUGES = (_HP, "cyber.line.vitality", "cyber.line.wounds", _NONLETHAL)
_ROUNDS_LEFT = "cyber.line.rounds-left"
_PREVAILS = "cyber.line.prevails"
_BONUSES_SPENT = ("cyber.line.aid-serves", "cyber.line.feint-serves")
_ATTACK, _DAMAGE = message("cyber.roll.attack"), message("cyber.roll.damage")
_CONCEALMENT, _HEALING = "cyber.roll.miss", "cyber.roll.healing"
_HARMS = (_DAMAGE, message("cyber.roll.harm"))
_CONFIRMATIONS = (message("cyber.roll.confirm"), message("cyber.roll.confirm-again"))
_INITIATIVE = message("cyber.field.initiative")


def _attacks(line: ReadLine, untold: Untold) -> Iterator[Message]:
    who, other = line.message.values["who"], line.message.values["other"]
    untold.take(like(_ROUNDS_LEFT))
    untold.take_all(like(*_BONUSES_SPENT))
    verdict = untold.take(like(_ROLL, who=who, what=_ATTACK)) and untold.take(like(_PASSES, _FAILS, who=who))
    if verdict is None:
        yield line.message
        return
    untold.take(lambda later: _purpose(later) == _CONCEALMENT)
    if verdict.key == _FAILS or untold.has(like("cyber.line.concealed")):
        yield miss(who, other)
        return
    for confirmation in _CONFIRMATIONS:
        untold.take(like("cyber.line.helmet"))
        if untold.take(like(_ROLL, what=confirmation)):
            untold.take(like(_PASSES, _FAILS))
    critical = untold.take(like("cyber.line.critical"))
    yield hit(who, other, _damage_to(other, untold), critical=bool(critical))


def _attempts(line: ReadLine, untold: Untold) -> Iterator[Message]:
    """A special attack: its touch, if it takes one, then its opposed rolls."""
    values, key = line.message.values, line.message.key
    untold.take_all(like(*_BONUSES_SPENT))
    if untold.has(like(_PASSES, _FAILS), past=like(_ROLL, who=values["who"], what=_ATTACK)):
        untold.take(like(_ROLL))
        verdict = untold.take(like(_PASSES, _FAILS))
        untold.take(lambda later: _purpose(later) == _CONCEALMENT)
        if (verdict and verdict.key == _FAILS) or untold.has(like("cyber.line.concealed")):
            key = "cyber.outcome.no-touch"
    if untold.has(like(_PREVAILS), past=like(_ROLL, *_BONUSES_SPENT)):
        untold.take_all(like(_ROLL, *_BONUSES_SPENT))
        won = untold.has(like(_PREVAILS, who=values["who"]))
        key = "cyber.outcome.prevails" if won else "cyber.outcome.resists"
        untold.take(like(_PREVAILS))
    yield Message(key, values)


def _damage_to(victim: Value, untold: Untold) -> int | None:
    """A closed sheet hides either its own roll or its own losses, and the reader may have the other."""
    roll, reduction = untold.take(like(_ROLL, what=_DAMAGE)), untold.take(like(_REDUCTION, who=victim))
    losses = untold.take_all(like(*_GAUGES, who=victim))
    if roll and (rolled := amount_in(roll, "roll")) is not None:
        return rolled - ((amount_in(reduction, "count") or 0) if reduction else 0)
    return sum(abs(change_in(loss)) for loss in losses) if losses or reduction else None


def _purpose(line: ReadLine) -> str:
    what = line.message.values.get("what")
    return what.key if isinstance(what, Message) else ""


def _roll(line: ReadLine, untold: Untold) -> Iterator[Message]:
    who, what = line.message.values["who"], line.message.values["what"]
    if verdict := untold.take(like(_PASSES, _FAILS, who=who)):
        yield message("outcome.passes" if verdict.key == _PASSES else "outcome.fails", who=who, what=what)
    elif what != _INITIATIVE and _purpose(line) != _HEALING and not (what in _HARMS and untold.has(like(_HP))):
        yield line.message


def _with_its_gauge(line: ReadLine, untold: Untold) -> Iterator[Message]:
    """For a line that says how many points were lost or gained. The gauge is told too if it moved by another amount."""
    gauge, count = like(*_GAUGES, who=line.message.values["who"]), amount_in(line.message, "count")
    untold.take(lambda later: gauge(later) and abs(change_in(later.message)) == count)
    yield line.message


def _hp(line: ReadLine, untold: Untold) -> Iterator[Message]:
    change = change_in(line.message)
    key = "cyber.outcome.regains" if change > 0 else "cyber.outcome.loses"
    yield message(key, who=line.message.values["who"], count=abs(change))


OUTCOMES = Outcomes(
    tellers={
        "cyber.line.attacks": _attacks,
        "cyber.line.attempts": _attempts,
        **dict.fromkeys(_BONUSES_SPENT, in_arithmetic),
        **dict.fromkeys(
            ("cyber.line.may.trip_back", "cyber.line.may.disarm_back"),
            unless_followed_by("cyber.line.attempts", "cyber.line.declines"),
        ),
        _ROLL: _roll,
        _HP: _hp,
        _ROUNDS_LEFT: in_arithmetic,
        "cyber.line.takes": _with_its_gauge,
        "cyber.line.healed": _with_its_gauge,
        "cyber.line.opportunity": unless_followed_by("cyber.line.seizes", "cyber.line.declines"),
    },
    highlights={"cyber.line.critical": CRITICAL_HIT},
    leads=(BLOWS, (_PREVAILS, "cyber.outcome.prevails", "cyber.outcome.resists", "cyber.outcome.no-touch")),
    housekeeping=(
        "cyber.line.map",
        "cyber.line.no-map",
        "cyber.line.plan",
        "cyber.line.drawn",
        "cyber.line.placed",
        "cyber.line.unplaced",
    ),
)
