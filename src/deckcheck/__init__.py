"""Check, search and simulate card-game decks. Only the names that it exports are public.

Every command is one of these calls. A deck is its text, its bytes or a `Path`; `db` is a catalogue's path or a
`Library` in memory; `to_json` turns a result into what the command prints; bad input raises `InputError`.
"""

import lazy_loader

__version__ = "0.1.0"

# Each name of __init__.pyi is imported on first use, so that a program pays only for what it calls.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
