"""Space combat: ships, their crews, and a fight on a map or on a real floor."""
