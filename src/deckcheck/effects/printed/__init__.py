"""Effects in sentences, as `show` words them and as cards print them.

A text is folded (`spelling`), and each of its sentences is matched whole (`matching`) by the rules in `grammar`. They
give the short notation, with marks for what the sentence leaves unsaid. `parts` fills that in, `scopes` decides how far
each condition reaches, and `reading` accepts the result only if it is the one effect that makes sense for the card.
"""
