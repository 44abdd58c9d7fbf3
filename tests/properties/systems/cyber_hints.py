"""What the cyberpunk game's hints for random play share."""

from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.fight import Fight
from tests.properties.hints import anyone


def someone(fits):
    """Mostly a creature that fits, given the game and the fields so far."""

    def hint(player, fields):
        fitting = [each.id for each in player.game.find(Creature) if fits(each, player.game, fields)]
        return player.pick(fitting) if fitting and player.chance(0.9) else anyone(player, fields)

    return hint


def such_that(fits):
    return someone(lambda each, game, fields: fits(each))


def in_state(state):
    return such_that(lambda each: state in each.states)


def several(hint):
    return lambda player, fields: [hint(player, fields) for _ in range(player.pick((1, 1, 1, 2)))]


def whose_turn(player, fields):
    fight = player.pick(player.game.find(Fight, "running"))
    if fight and player.chance(0.5):
        return fight.turn
    return such_that(lambda each: not each.npc)(player, fields) if player.chance(0.7) else anyone(player, fields)


def sheet_of(player, fields):
    return player.game.lookup(Creature, fields.get("actor") or fields.get("target") or "")


def own(*lists):
    """One of the things that these fields of the actor's sheet list, or else of the target's."""

    def hint(player, fields):
        sheet = sheet_of(player, fields)
        return player.pick(each for name in lists for each in getattr(sheet, name, ()))

    return hint


def a_foe(player, fields):
    actor = sheet_of(player, fields)
    near = someone(
        lambda each, game, _: actor and each.opposes(actor) and Fight.of(game, each.id) == Fight.of(game, actor.id)
    )
    return near(player, fields)
