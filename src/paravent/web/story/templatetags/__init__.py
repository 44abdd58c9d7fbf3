"""Tags that the templates of the story load."""
