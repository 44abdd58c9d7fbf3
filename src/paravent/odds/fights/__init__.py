"""How a whole fight or chase may end, solved exactly or played many times."""
