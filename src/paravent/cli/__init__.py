"""The `paravent` command."""
