"""Running a fight: turns, rounds, joining and leaving."""
