"""How a fight is played out so that its odds can be counted."""
