"""The weapons in a creature's hands, and the rounds in them."""
