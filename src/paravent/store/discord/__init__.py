"""What is stored for Discord: the webhook and the bot, who each seat is there, and the outbox."""
