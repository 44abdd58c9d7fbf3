"""Who comes to a campaign: its seats, their codes and their sessions."""
