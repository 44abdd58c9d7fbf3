"""Changing the past: undo, redo, and correcting an entry by playing again what followed it."""
