"""Being hunted: Heat, and the hot lead of a long pursuit."""
