"""The fight and its turns: initiative, who can act, and the states that last."""
