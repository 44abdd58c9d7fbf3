"""The battle map: its drawing, tokens, areas of effect and background picture."""
