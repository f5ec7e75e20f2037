"""How the bots play ToLOVEる."""
