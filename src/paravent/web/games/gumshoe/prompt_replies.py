"""A prompt for a test is answered by tapping a spend. A sealed one is chosen on its chase's card."""

from paravent.engine.play.prompts import Answer, Prompt
from paravent.systems.gumshoe.abilities.checks import DemandedTest
from paravent.systems.gumshoe.core.make_test import Roll
from paravent.systems.gumshoe.core.pools import available
from paravent.systems.gumshoe.sheet import Character
from paravent.web.auth.visit import Visit
from paravent.web.games.gumshoe.offers import spends
from paravent.web.table.button_odds import chances
from paravent.web.table.waiting import Reply


def spend_replies(visit: Visit, id: str) -> list[Reply]:
    game = visit.view.game
    match question := game.get(Prompt, id).question:
        case Roll():
            actor, into_the_red = game.get(Character, question.actor), question.test.aim == "consciousness"
            pool = available(game, actor, question.pool(), into_the_red=into_the_red)
            rungs = spends(pool, lambda spend: chances(visit, Answer(prompt=id, reply={"spend": spend})))
            least = question.least if isinstance(question, DemandedTest) else 0
        case _:
            return []
    return [Reply(str(spend), f'{{"spend": {spend}}}', odds) for spend, odds in rungs if spend >= least]
