"""What an action offers a seat before it is sent: its choices, its price and its dangers."""
