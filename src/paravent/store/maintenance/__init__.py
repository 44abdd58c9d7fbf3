"""Keeping a server's data sound: backups, consistency checks and upgrades."""
