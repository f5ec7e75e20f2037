"""How the bots play Crush Gear."""
