"""The forms generated from what a game declares, and their way to the journal."""
