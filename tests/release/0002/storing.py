"""How the release was made to write `stored/` and `page.json`. It is a record, and no test runs it.

PYTHONPATH=tests python tests/release/0002/storing.py DECKCHECK
"""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from visiting import MODULES, Visitor, chromium

HERE = Path(__file__).resolve().parent

# What follows " <<< " is typed at the prompts, an answer between each two bars.
CALLS = """\
cards import own-toloveru.csv -g toloveru
cards import own-crushgear.csv -g crushgear
games add magic
cards import own-magic.csv -g magic --column Card=name --column Price=
cards own box-toloveru.txt
cards own box-crushgear.txt
cards own magic.txt -g magic
cards own box-more.txt --add
event form.csv --name "Sample Cup" --ban C040 --deadline "2026-11-26 13:00" --roster roster.txt --save cup.toml
event cup.toml --resolve <<< y|2|2 C021; 1 C022|i|1|3 C005|C035||1|2
judge cup.toml "Sample I" --list desk.txt --reason "Corrected at the desk"
judge cup.toml "Sample J" --remove "2 C040" --add "2 C041"
judge cup.toml "Sample K" --accept-late --reason "The form was down"
judge cup.toml "Sample El" --same-as "Sample L"
judge cup.toml "Sample M" --verdict legal --reason "Counted at the desk"
judge cup.toml "Sample N" --drop
event gear-form.csv --ban まぼろしの禁じ手 --deadline "2026-11-26 13:00" --roster gear-roster.txt --save gear-cup.toml
event gear-cup.toml --resolve <<< y|1 試作シャーシ2|y|y|3|y|2
judge gear-cup.toml "Sample H" --accept-late --lang ja --reason 電車の遅れ
judge gear-cup.toml "Sample I" --remove ためし加速 --lang ja
judge gear-cup.toml "Sample J" --list gear-desk.txt --lang ja
fmt toloveru.txt --out fmt-toloveru-en.txt
fmt toloveru.txt --out fmt-toloveru-ja.txt --lang ja
fmt crushgear.txt --out fmt-crushgear-en.txt
fmt crushgear.txt --out fmt-crushgear-ja.txt --lang ja
fmt corrected.txt --accept --out accepted-en.txt
fmt corrected.txt --accept --out accepted-ja.txt --lang ja
deck add added-toloveru.txt "3 C001" "2 後輩" "3 見本ロボ2" "3 C011" "3 C012" "3 C013" "2 C014" T001
deck add added-crushgear.txt "gear: カリノファルコン" "6 見本のモーター" "3 X-01" "action: 2 ためし加速" -g crushgear
fmt magic.txt -g magic --to arena --out to-arena.txt
fmt magic.txt -g magic --to mtgo --out to-mtgo.txt
fmt magic.txt -g magic --to dek --out to-dek.dek
fmt magic.txt -g magic --to cod --out to-cod.cod
"""

DUMP = """async () => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result) });
  const databases = [];
  for (const { name, version } of await indexedDB.databases()) {
    const db = await done(indexedDB.open(name)), stores = {};
    for (const each of db.objectStoreNames) {
      const store = db.transaction(each).objectStore(each);
      const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      stores[each] = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
    }
    databases.push({ name, version, stores });
  }
  return { localStorage: Object.fromEntries(Object.entries(localStorage).sort()), indexedDB: databases };
}"""


def run(args, folder, typed=""):
    env = os.environ | {"DECKCHECK_DB": "catalogue.db", "DECKCHECK_LANG": "en", "PYTHONUTF8": "1"}
    done = subprocess.run([sys.argv[1], *args], cwd=folder, env=env, input=typed.encode(), check=False)
    assert done.returncode != 2, args


def store_files(folder):
    shutil.copytree(HERE / "inputs", folder, dirs_exist_ok=True)
    for line in CALLS.splitlines():
        call, _, answers = line.partition(" <<< ")
        run(shlex.split(call), folder, answers.replace("|", "\n") + "\n")
    shutil.rmtree(HERE / "stored", ignore_errors=True)
    shutil.copytree(folder, HERE / "stored", ignore=lambda *_: os.listdir(HERE / "inputs"))


def work_on_the_page(visitor):
    page, inputs = visitor.page, HERE / "inputs"
    visitor.opens("own-cards")
    visitor.sees("#sheet-game:has(option)")
    page.select_option("#sheet-game", "toloveru")
    page.set_input_files("#sheet", inputs / "own-toloveru.csv")
    visitor.sees("#loaded .done")
    page.fill("#list", (inputs / "toloveru.txt").read_text("utf-8"))
    visitor.sees("#verdict.legal")
    visitor.taps("share")
    deck_link = visitor.copies("copy-link", "#share")
    deck = json.loads(visitor.downloads("deck-json"))

    visitor.taps("event")
    page.set_input_files("#event-files", inputs / "page-form.csv")
    visitor.sees("#totals")
    for name, value in {"name": "Sample Page Cup", "ban": "C040", "deadline": "2026-11-26 13:00"}.items():
        page.fill(f"[name={name}]", value)
        visitor.taps("apply")
        visitor.sees("#preamble", value)
    page.locator("#question button", has_text="C003").click()
    visitor.sees("#question .doubt", "見本メカ3号")
    page.fill("#question input", "C035")
    visitor.taps("answer")
    visitor.sees("#totals .legal", "2")
    late = '.entry:has(> summary > b:text-is("Sample B"))'
    page.click(late + " > summary")
    visitor.opens("judge", late)
    page.locator(late).get_by_label(visitor.say("page.reason")).fill("The train was late")
    visitor.taps("accept-late", late)
    visitor.sees(late + " .badge.legal")
    visitor.opens("players-link")
    links = {"deck": deck_link, "players": visitor.copies("copy", "#players-link")}
    everything = zipfile.ZipFile(io.BytesIO(visitor.downloads("download-all")))
    entries = json.loads(everything.read("results/results.json"))["entries"]
    return page.evaluate(DUMP) | {
        "links": {name: link[link.index("#") :] for name, link in links.items()},
        "deck": {key: deck[key] for key in ("verdict", "hash")},
        "players": {each["label"]: {key: each[key] for key in ("verdict", "hash")} for each in entries},
    }


def store_page(folder):
    run(["site", "page", "--pyodide", MODULES / "pyodide"], folder)
    handler = partial(SimpleHTTPRequestHandler, directory=Path(folder, "page"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, chromium() as browser:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        visitor = Visitor(browser)
        visitor.page.goto(f"http://127.0.0.1:{server.server_port}/")
        work = work_on_the_page(visitor)
        assert visitor.errors == []
        server.shutdown()
    (HERE / "page.json").write_bytes(json.dumps(work, ensure_ascii=False, indent=2).encode() + b"\n")


if __name__ == "__main__":
    for store in (store_files, store_page):
        with tempfile.TemporaryDirectory() as scratch:
            store(scratch)
