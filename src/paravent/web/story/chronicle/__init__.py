"""An evening or the campaign, as one seat knows it, in a file."""
