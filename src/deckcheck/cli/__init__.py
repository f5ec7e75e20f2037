"""The command line: the only code that prints, exits or knows typer."""

import gc
import sys


def main() -> None:
    # Imports make many objects and no garbage, and most commands end before collecting would pay.
    gc.set_threshold(100_000, 50, 50)
    try:
        from deckcheck.cli.app import run

        status = run()
    except KeyboardInterrupt:
        status = 130
    except Exception as error:  # a broken installation, where no message can be worded
        print(f"deckcheck: {error!r}", file=sys.stderr)
        status = 2
    gc.freeze()  # or Python would search all objects for garbage as it exits
    raise SystemExit(status)
