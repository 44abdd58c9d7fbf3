"""A campaign's entities and journal in the database: reading them, and the one write path."""
