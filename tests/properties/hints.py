"""Ways to fill in a field, which the games' declarations share."""


def one_of(*values):
    return lambda player, fields: player.pick(values)


def seldom(hint, probability=0.1):
    return lambda player, fields: hint(player, fields) if player.chance(probability) else None


def anyone(player, fields):
    return player.entity("character")
