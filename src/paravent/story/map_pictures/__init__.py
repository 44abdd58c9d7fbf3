"""The pictures under maps, which count in the room that a campaign has for files."""
