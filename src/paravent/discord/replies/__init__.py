"""What the bot answers: plain functions from a seat and a request to text and controls, with no network."""
