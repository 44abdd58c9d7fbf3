"""Taking 10 or 20 on a check, in place of the die."""

from typing import Literal

from paravent.engine.model.seats import GM_ONLY, PUBLIC
from paravent.engine.play.game import part_of, rule
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.pending_bonuses import use_aid_on_check
from paravent.systems.cyber.rolls import bonuses, lacks_the_sense, tell_verdict, title_of, total
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.conditions import forbids
from paravent.systems.cyber.stat_block.stats import SAVES, term
from paravent.systems.cyber.turns.fight import Fight
from paravent.text.message import Refusal, Sum, Term

Take = Literal["roll", "ten", "twenty"]
_FACES = {"ten": 10, "twenty": 20}
_COSTLY_TO_FAIL = ("bluff", "sense_motive", "stealth", "swim", "climb", "tumble")


@part_of("cyber.take-ten")
def require_leisure(game: Game, roller: Creature, test: str, take: Take) -> None:
    if take == "roll":
        return
    if test in SAVES:
        raise Refusal("cyber.refused.save-is-rolled").about("take")
    if Fight.of(game, roller.id) or forbids(roller.states, "take_ten"):
        raise Refusal("cyber.refused.no-calm", who=roller.named).about("take")
    if take == "twenty" and test in _COSTLY_TO_FAIL:
        raise Refusal("cyber.refused.failing-costs", what=title_of(game, test)).about("take")


@rule("cyber.take-ten")
def passes_taking(game: Game, roller: Creature, test: str, take: Take, dc: int, *extra: Term, secret: bool) -> bool:
    if lacks_the_sense(game, roller, test):
        return False
    terms = [term(_FACES[take], f"take-{take}", "take-ten"), *bonuses(game, roller, test), *extra]
    terms.append(use_aid_on_check(game, roller, test))
    game.say(roller.numbers_known_to, "cyber.line.roll", who=roller, what=title_of(game, test), roll=Sum.of(*terms))
    tell_verdict(game, roller, dc, GM_ONLY if secret else PUBLIC, passed=total(terms) >= dc)
    return total(terms) >= dc
