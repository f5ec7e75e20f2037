"""Every use case, as a call that takes plain values and returns a result that knows its JSON.

`deckcheck` exports these calls. Each module is imported only when one of its calls is used.
"""
