"""The fog of war: what each character sees, hears and remembers of a map, and what a seat may therefore know."""
