"""How the journal's lines read as outcomes."""

from collections.abc import Iterator

from paravent.engine.secrets.viewpoint import ReadLine
from paravent.story.outcomes import (
    BLOWS,
    CRITICAL_HIT,
    Outcomes,
    Untold,
    all_but,
    amount_in,
    change_in,
    hit,
    like,
    miss,
    unless_followed_by,
)
from paravent.text.message import Message, Value, message

_ROLL, _PASSES, _FAILS = "gumshoe.line.roll", "gumshoe.line.passes", "gumshoe.line.fails"
_ATTACKS, _DAMAGE, _POOL = "gumshoe.line.attacks", "gumshoe.line.damage", "gumshoe.line.pool"
_SEALS, _LEAD, _HITS_THING = "gumshoe.line.seals", "gumshoe.line.lead", "gumshoe.line.hits-thing"
_HEALTH, _STABILITY = message("gumshoe.ability.health"), message("gumshoe.ability.stability")
_CONTACT, _COVER = "gumshoe.line.through-network", "gumshoe.line.through-cover"
_GAPS = ("gumshoe.outcome.pulls-away", "gumshoe.outcome.closes-in", "gumshoe.outcome.keeps-gap")
_BURST_MISSES = like("gumshoe.line.burst-misses")
_PAYING = like(_POOL, "gumshoe.line.team-pays", "gumshoe.line.surcharge")
_BEFORE_ROLL = like(
    _POOL, "gumshoe.line.team-pays", "gumshoe.line.surcharge", "gumshoe.line.lets-fly", "gumshoe.line.state-ends"
)


def _attacks(line: ReadLine, untold: Untold) -> Iterator[Message]:
    """It stays where no blow is told: the attacker fell on the way, or aimed at a thing."""
    same_attack = all_but(like(_ATTACKS))
    rolled = untold.has(like(_ROLL, rule="gumshoe.attack", who=line.message.values["who"]), past=same_attack)
    if not rolled or untold.has(like(_HITS_THING), past=same_attack):
        yield line.message


def _roll(line: ReadLine, untold: Untold) -> Iterator[Message]:
    who, what = line.message.values["who"], line.message.values["what"]
    verdict = untold.take(like(_PASSES, _FAILS, who=who))
    if verdict is None:
        yield line.message
    elif line.rule == "gumshoe.attack" and (attack := untold.recall(_ATTACKS)):
        yield from _blow(who, attack.values["other"], untold, passed=verdict.key == _PASSES)
    else:
        outcome = "gumshoe.outcome.passes" if verdict.key == _PASSES else "gumshoe.outcome.fails"
        if asset := untold.recall(_CONTACT) or untold.recall(_COVER):
            means = "contact" if asset.key == _CONTACT else "cover"
            yield message(f"{outcome}-{means}", who=who, what=what, name=asset.values["name"])
        else:
            yield message(outcome, who=who, what=what)


def _blow(who: Value, other: Value, untold: Untold, *, passed: bool) -> Iterator[Message]:
    if not passed:
        yield miss(who, other)
    elif not untold.has(like(_HITS_THING)):
        critical = untold.take(like("gumshoe.line.critical"))
        rolls = untold.take_all(like(_DAMAGE, who=other), past=_BURST_MISSES)
        yield hit(who, other, _damage_of(other, rolls, untold), critical=bool(critical))


def _damage(line: ReadLine, untold: Untold) -> Iterator[Message]:
    who = line.message.values["who"]
    count = _damage_of(who, [line.message, *untold.take_all(like(_DAMAGE, who=who))], untold)
    yield message("outcome.is-harmed", who=who) if count is None else message("outcome.suffers", who=who, count=count)


def _damage_of(victim: Value, rolls: list[Message], untold: Untold) -> int | None:
    """It takes the loss of Health too, unless a line in between says why that differs."""
    untold.take(like(_POOL, who=victim, ability=_HEALTH), past=_BURST_MISSES)
    totals = [amount_in(roll, "roll") for roll in rolls]
    return None if not totals or None in totals else sum(filter(None, totals))


def _pool(line: ReadLine, untold: Untold) -> Iterator[Message]:
    who, ability, change = line.message.values["who"], line.message.values["ability"], change_in(line.message)
    if change > 0:
        yield message("gumshoe.outcome.regains", who=who, ability=ability, count=change)
    elif ability != _HEALTH and untold.has(like(_ROLL, who=who), past=_BEFORE_ROLL):
        return  # the spend of that test; Health that is spent is a wound too
    elif ability in (_HEALTH, _STABILITY):
        yield message("gumshoe.outcome.loses", who=who, ability=ability, count=-change)
    else:
        yield line.message


def _treats(line: ReadLine, untold: Untold) -> Iterator[Message]:
    who, other = line.message.values["who"], line.message.values["other"]
    care = untold.take(like(_POOL, who=other, ability=_HEALTH), past=_PAYING)
    untold.take(like(_POOL, who=who))
    if care is None:
        yield line.message
    else:
        key = "gumshoe.outcome.heals-self" if who == other else "gumshoe.outcome.heals"
        yield message(key, who=who, other=other, count=change_in(care))


def _lead(line: ReadLine, untold: Untold) -> Iterator[Message]:
    change = change_in(line.message)
    yield Message(_GAPS[0 if change > 0 else 1 if change < 0 else 2], line.message.values)


OUTCOMES = Outcomes(
    tellers={
        _ATTACKS: _attacks,
        _ROLL: _roll,
        _DAMAGE: _damage,
        _POOL: _pool,
        _LEAD: _lead,
        "gumshoe.line.goes-for-throat": unless_followed_by(_ROLL),
        _CONTACT: unless_followed_by(_ROLL),
        _COVER: unless_followed_by(_ROLL),
        _SEALS: unless_followed_by(_ROLL, same=()),
        "gumshoe.line.team-pays": unless_followed_by(_ROLL, same=()),
        "gumshoe.line.surcharge": unless_followed_by(_ROLL),
        "gumshoe.line.treats": _treats,
        "gumshoe.line.must-test": unless_followed_by(_ROLL, same=("who", "what")),
        "gumshoe.line.must-test-at": unless_followed_by(_ROLL, same=("who", "what")),
        "gumshoe.line.must-hold-road": unless_followed_by(_ROLL),
        "gumshoe.line.must-seal": unless_followed_by(_SEALS),
    },
    highlights={"gumshoe.line.critical": CRITICAL_HIT},
    leads=(
        (*BLOWS, _HITS_THING, "gumshoe.line.strangles", "gumshoe.line.breaks-free"),
        ("gumshoe.line.caught", "gumshoe.line.escapes"),
        _GAPS,
        ("gumshoe.line.wins-contest",),
    ),
)
