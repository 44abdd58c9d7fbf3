"""The running server: its process, its addresses, live updates, and what every request goes through."""
