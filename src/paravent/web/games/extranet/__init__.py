"""The screens of the Extranet: the players' phone app, and the staff console."""
