"""What every character has on the Extranet: credits, mail, contacts and an inventory."""
