"""The ToLOVEる engine. `Playmat` is the table, and `Rules` adds the turn. The verbs act on the table."""
