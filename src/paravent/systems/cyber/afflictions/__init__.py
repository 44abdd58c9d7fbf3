"""What the game master brings on creatures: conditions, damage and poisons."""
