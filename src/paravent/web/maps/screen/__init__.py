"""The table's screen: a television or a projector, which shows only what all the players know."""
