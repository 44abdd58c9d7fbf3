"""The dangers of the city: falls, live wires, collapses, fire and fever."""
