"""The bot, through hikari: its connection, its commands, its answers and its private messages."""
