"""What each seat may know: its view of the campaign, and the characters hidden from it."""
