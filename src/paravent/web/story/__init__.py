"""The pages of the story: notes, handouts, scenes, the board, evenings, search and the chronicle."""
