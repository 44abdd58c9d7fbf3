"""Using abilities: tests, contests, helping one another, and investigation."""
