"""What befalls implants: pulses, hacks and restarts."""
