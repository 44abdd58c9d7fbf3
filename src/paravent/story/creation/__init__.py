"""A player makes a character step by step, and the game master accepts it or sends it back."""
