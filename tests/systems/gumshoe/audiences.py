"""Who reads the lines of the last entry. A screen only learns of a change from a line that it can read."""

from paravent.engine.secrets.viewpoint import lines_for


def told(table, player):
    return {line.message.key.removeprefix("gumshoe.line.") for line in lines_for(table.seat(player), table.entry)}


def told_only(table, player, *, and_not):
    return told(table, player) - told(table, and_not)


def figures(table, line):
    """Those that a teammate reads in it."""
    said = {each.message.key: each.message.values for each in lines_for(table.seat("Bob"), table.entry)}
    return dict(said[f"gumshoe.line.{line}"]).items()
