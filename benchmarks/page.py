"""The page's size, its first verdict against a bare Pyodide, and typing during a goldfish.

Needs what `make browser-test` installs.
"""

import gzip
import statistics
import sys
from pathlib import Path

from harness import DECKS, scratch, stopwatch, target

import deckcheck
from deckcheck.bundling import runtime

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from visiting import MODULES, Visitor, chromium, served

ROUNDS = 7
DECK = (DECKS / "toloveru-tribute.txt").read_text("utf-8")
BARE = {
    "bare.html": '<!DOCTYPE html><p id="verdict"></p><script>new Worker("bare.js", {type: "module"}).onmessage = '
    '() => document.getElementById("verdict").className = "legal"</script>',
    "bare.js": f'import {{ loadPyodide }} from "./{runtime.FOLDER}pyodide.mjs";'
    'postMessage((await loadPyodide()).runPython("1"))',
}
# Both are timed by the browser's own clock, from the start of the visit.
WATCH = """
    new MutationObserver(() => window.judged ??= document.querySelector("#verdict.legal") ? performance.now() : undefined)
        .observe(document, {subtree: true, attributeFilter: ["class"]});
    addEventListener("input", () => window.typed ??= performance.now());
"""
# The time from each key to the frame that shows it.
KEYS = """
    window.waits = [];
    addEventListener("keydown", key => requestAnimationFrame(() => waits.push(performance.now() - key.timeStamp)));
"""


def first_visit(browser, address: str, is_bare: bool) -> dict[str, float]:
    visitor = Visitor(browser)
    visitor.page.add_init_script(WATCH)
    visitor.page.goto(address + "bare.html" * is_bare)
    if not is_bare:
        visitor.page.fill("#list", DECK)
    visitor.page.wait_for_selector("#verdict.legal", state="attached")
    times = visitor.page.evaluate("({typed: window.typed ?? 0, judged: window.judged})")
    visitor.context.close()
    return times


def typing(browser, address: str) -> None:
    """Types while a goldfish runs and a long list is being checked. A key that waited would take as long as the check."""
    visitor = Visitor(browser)
    page = visitor.page
    page.add_init_script(KEYS)
    page.goto(address)
    page.fill("#list", DECK)
    visitor.sees("#verdict.legal")
    visitor.taps("play")
    page.select_option("#games", "2000")
    visitor.taps("run")
    visitor.sees("#progress[value]")
    with stopwatch() as check:
        page.fill("#list", DECK + "".join(f"1 C{number:03} name{number}\n" for number in range(1, 200)))
        visitor.sees("#verdict.review")
    page.locator("#list").press_sequentially("# " + "note " * 20, delay=40)
    visitor.sees("#stop")
    waits = page.evaluate("waits")
    print(f"  a key is shown in {statistics.median(waits):.0f} ms, at worst {max(waits):.0f} ms")
    print(f"  the check takes {1000 * check[0]:.0f} ms")
    target("slowest key / one check", max(waits) / 1000 / check[0], most=0.5)


with scratch(), chromium() as browser:
    site = deckcheck.site("page", pyodide=MODULES / "pyodide")
    files = [path.read_bytes() for path in site.folder.rglob("*") if path.is_file()]
    target("MB with gzip", sum(len(gzip.compress(data, 6)) for data in files) / 1e6, most=9)
    for name, text in BARE.items():
        (site.folder / name).write_text(text)
    with served(site) as address:
        runs = [[first_visit(browser, address, is_bare) for is_bare in (True, False)] for _ in range(ROUNDS)]
        bare = statistics.median(run[0]["judged"] for run in runs)
        typed, judged = (statistics.median(run[1][key] for run in runs) for key in ("typed", "judged"))
        print(f"  bare Pyodide: {bare:.0f} ms; first typing: {typed:.0f} ms; first verdict: {judged:.0f} ms")
        target("first typing / bare Pyodide", typed / bare, most=1)
        target("first verdict / bare Pyodide", judged / bare, most=1.5)
        typing(browser, address)
