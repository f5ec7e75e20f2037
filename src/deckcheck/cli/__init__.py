"""The command line: the only code that prints, exits or knows typer."""

import gc


def main() -> None:
    # Imports make many objects and no garbage, and most commands end before collecting would pay.
    gc.set_threshold(100_000, 50, 50)
    from deckcheck.cli.app import run

    status = run()
    gc.freeze()  # or Python would search all objects for garbage as it exits
    raise SystemExit(status)
