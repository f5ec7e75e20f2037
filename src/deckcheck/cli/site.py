"""site."""

import sys
from contextlib import suppress
from typing import Annotated

import deckcheck
from deckcheck.cli.console import Console
from deckcheck.cli.options import RulesOption, argument, commands, option


def site(
    console: Console,
    folder: Annotated[str, argument("site-folder", "FOLDER")],
    rules: RulesOption = None,
    offline: Annotated[bool, option("offline")] = False,
    pyodide: Annotated[str | None, option("pyodide", metavar="FOLDER")] = None,
    serve: Annotated[bool, option("serve")] = False,
) -> None:
    result = deckcheck.site(
        folder, rules=rules, offline=offline, pyodide=pyodide, lang=console.lang, db=console.catalogue
    )
    console.json(result)
    console.say("web.wrote", path=folder, mb=result.size / 1e6)
    if not serve:
        console.say("web.how-to-open", path=folder)
        return
    import webbrowser

    with result.server() as server, suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        console.note("web.serving", address=address)
        sys.stdout.flush()
        webbrowser.open(address)
        server.serve_forever()


APPS = commands(site=site)
