"""The Crush Gear engine. `Arena` is the table, and `Rules` adds the turn. The verbs act on the table."""
