"""Running a fight: turns, rounds, joining and leaving, falling and dying."""
