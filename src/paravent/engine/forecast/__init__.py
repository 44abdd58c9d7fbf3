"""What a game declares so that the odds of a whole fight or chase can be counted."""
