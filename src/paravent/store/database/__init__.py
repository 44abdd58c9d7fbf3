"""SQLite and PostgreSQL themselves: the data folder, locks, disk space, notifications and the format version."""
