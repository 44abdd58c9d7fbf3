"""Being taken alive, and what is done to a prisoner."""
