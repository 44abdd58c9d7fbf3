"""One link for a whole table: asking for a seat by it, and the game master's answer."""
