"""The faces of characters."""
