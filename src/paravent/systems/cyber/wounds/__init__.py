"""What harm does to a creature: damage, dying, and the loss of abilities and of Soul."""
