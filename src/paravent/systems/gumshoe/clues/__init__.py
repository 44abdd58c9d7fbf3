"""The clues of a scene: preparing them, finding them, and passing them on."""
