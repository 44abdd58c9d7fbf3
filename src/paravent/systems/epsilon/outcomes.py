"""How the journal's lines read as outcomes."""

from collections.abc import Iterator

from paravent.engine.secrets.viewpoint import ReadLine
from paravent.story.outcomes import (
    BLOWS,
    Highlight,
    Outcomes,
    Untold,
    all_but,
    amount_in,
    hit,
    in_arithmetic,
    like,
    miss,
    unless_followed_by,
)
from paravent.text.message import Message, Value, message

_ROLL, _ATTACKS, _ATTEMPTS = "epsilon.line.roll", "epsilon.line.attacks", "epsilon.line.attempts"
_HITS = ("epsilon.line.hit", "epsilon.line.loose-hit")
_MISSES = ("epsilon.line.miss", "epsilon.line.loose-miss")
_LOSSES = ("epsilon.line.loses", "epsilon.line.loses-to")
_SUCCESSES = ("epsilon.line.succeeds", "epsilon.line.succeeds-against")
_FAILURES = ("epsilon.line.fails", "epsilon.line.fails-against")
_CONTESTS = ("epsilon.line.prevails", "epsilon.line.resists", "epsilon.line.both-fail")
_ATTACK, _DEFENCE, _DAMAGE = map(message, ("epsilon.die.attack", "epsilon.die.defence", "epsilon.die.damage"))
_BARAKA, _LOOSE = "epsilon.line.flourish", "epsilon.line.owes-incident"
_LUCK = like(_BARAKA, _LOOSE)


def _attacks(line: ReadLine, untold: Untold) -> Iterator[Message]:
    """An attack that waits for its defence has no other outcome yet."""
    if not untold.has(like(*_HITS, *_MISSES), past=all_but(like(_ATTACKS))):
        yield line.message


def _roll(line: ReadLine, untold: Untold) -> Iterator[Message]:
    who, what = line.message.values["who"], line.message.values["what"]
    if what == _ATTACK:
        yield from _blows(who, untold)
    elif verdict := untold.take(like(*_SUCCESSES, *_FAILURES, who=who), past=_LUCK):
        yield _check(who, what, untold.recall(_ATTEMPTS), passed=verdict.key in _SUCCESSES)
    elif what not in (_DEFENCE, _DAMAGE):
        yield line.message


def _blows(attacker: Value, untold: Untold) -> Iterator[Message]:
    """A defence that is answered later repeats the attack roll, which names the attacker."""
    same_attack = all_but(like(_ATTACKS), like(_ROLL, what=_ATTACK))
    for verdict in untold.take_all(like(*_HITS, *_MISSES), past=same_attack):
        target = verdict.values["who"]
        if verdict.key in _MISSES:
            yield miss(attacker, target)
        else:
            loss = untold.take(like(*_LOSSES, who=target), past=same_attack)
            yield hit(attacker, target, amount_in(loss, "count") if loss else None)


def _check(who: Value, skill: Value, attempt: Message | None, *, passed: bool) -> Message:
    if attempt:
        key = "epsilon.outcome.succeeds-in" if passed else "epsilon.outcome.fails-in"
        return message(key, who=who, what=skill, reason=attempt.values["reason"])
    return message("outcome.passes" if passed else "outcome.fails", who=who, what=skill)


OUTCOMES = Outcomes(
    tellers={
        _ATTACKS: _attacks,
        _ROLL: _roll,
        _ATTEMPTS: unless_followed_by(*_SUCCESSES, *_FAILURES),
        "epsilon.line.must-defend": unless_followed_by(*_HITS, *_MISSES),
        "epsilon.line.demand": unless_followed_by(*_SUCCESSES, *_FAILURES),
        "epsilon.line.zone-asked": unless_followed_by(_ATTACKS),
        "epsilon.line.bullets": in_arithmetic,
        "epsilon.line.rolls-off": in_arithmetic,
        "epsilon.line.uses-prerolled": in_arithmetic,
    },
    leads=(BLOWS, _CONTESTS, (_ATTACKS,)),
    highlights={_BARAKA: Highlight("epsilon.baraka"), _LOOSE: Highlight("epsilon.loose", lucky=False)},
)
