"""Files, and showing them or a note to players."""
