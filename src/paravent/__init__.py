"""A rules engine and self-hosted game table for French role-playing games."""
