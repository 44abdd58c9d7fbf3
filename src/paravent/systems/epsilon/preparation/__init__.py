"""What is made ready before play."""
