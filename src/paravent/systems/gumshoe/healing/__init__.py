"""Getting Health back: first aid, the hospital and rest."""
