"""What the server and the commands both need: where the table is hosted, its settings, database and backups."""
