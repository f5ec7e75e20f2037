"""What a release answered, and whether a later version still answers so.

To pin a new release, make a new folder with `inputs`, and a `calls.txt` of what is new in that release. Have the
release write `stored` and `page.json`, as `0002/storing.py` does. Then run `python pinning.py FOLDER DECKCHECK`,
naming its executable.
"""

import csv
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Prose may be reworded, and a search may score otherwise.
FREE_KEYS = {"message", "messages", "rules", "about", "does", "score"}
# A doubt may gain, lose or change its proposal.
OPEN_KEYS = {"proposal"}
# Totals that grow with the practice set.
GROWING_KEYS = {"total", "cards"}
# Lists that may come in a better order, and gain practice cards.
RANKED_KEYS = {"results", "candidates"}
PRACTICE_NUMBER = re.compile(r"[A-Z]+9\d\d")


def sessions(release):
    """The paragraphs of calls.txt, each a list of command lines."""
    text = re.sub(r"(?m)^#.*\n", "", (release / "calls.txt").read_text("utf-8"))
    return [paragraph.strip().split("\n") for paragraph in text.split("\n\n")]


def lay_out(release, folder):
    for part in ("inputs", "stored"):
        shutil.copytree(release / part, folder, dirs_exist_ok=True)


def arguments(call):
    return [*shlex.split(call), "--json"]


def options_in(help_text):
    rows = re.findall(r"(?m)^  (-[\w-]+(?:, -[\w-]+)*)", help_text)
    return sorted(flag for row in rows for flag in row.split(", "))


def comparable(call, printed):
    """A card sheet is compared by its headers, as a program reads it, so that a column may be added."""
    if "--publish" in call:  # Windows writes the page's path with a backslash
        return [each | {"file": Path(each["file"]).as_posix()} for each in printed]
    if not call.startswith("cards") or "text" not in printed[0]:
        return printed
    sheet = csv.DictReader(io.StringIO(printed[0]["text"]))
    return [printed[0] | {"text": {"rows": list(sheet), "headers": dict.fromkeys(sheet.fieldnames)}}]


def is_practice(value):
    number = value.get("number") if isinstance(value, dict) else value
    return bool(PRACTICE_NUMBER.fullmatch(number or ""))


def breaches(old, new, path="", key=""):
    """Each way in which `new` breaks a program that was written against `old`."""
    if key in OPEN_KEYS:
        return
    if key in FREE_KEYS:
        if type(old) is not type(new):
            yield f"{path}: {old!r} became {new!r}"
    elif isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name in new:
                yield from breaches(value, new[name], f"{path}.{name}", name)
            else:
                yield f"{path}.{name} is gone"
    elif key in RANKED_KEYS and isinstance(new, list):
        for value in old:
            if all(list(breaches(value, other)) for other in new):
                yield f"{path} lost {value!r}"
        for other in new:
            if not is_practice(other) and all(list(breaches(value, other)) for value in old):
                yield f"{path} gained {other!r}"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, (value, other) in enumerate(zip(old, new, strict=True)):
            yield from breaches(value, other, f"{path}[{at}]")
    elif key in GROWING_KEYS and type(old) is type(new) is int and old > 30:
        if new < old:
            yield f"{path}: {old} fell to {new}"
    elif old != new or type(old) is not type(new):
        yield f"{path}: {old!r} became {new!r}"


def record(release, executable):
    env = os.environ | {"DECKCHECK_DB": "catalogue.db", "DECKCHECK_LANG": "en", "PYTHONUTF8": "1"}

    def run(args, folder):
        return subprocess.run([executable, *args], cwd=folder, env=env, capture_output=True, encoding="utf-8")

    with (release / "answers.jsonl").open("w", encoding="utf-8", newline="\n") as answers:
        for session in sessions(release):
            with tempfile.TemporaryDirectory() as folder:
                lay_out(release, folder)
                for call in session:
                    done = run(arguments(call), folder)
                    printed = [json.loads(line) for line in done.stdout.splitlines()]
                    answer = {"call": call, "status": done.returncode, "printed": printed}
                    print(json.dumps(answer, ensure_ascii=False), file=answers)
    options, waiting = {}, [""]
    while waiting:
        command = waiting.pop(0)
        text = run([*command.split(), "--help"], release).stdout
        options[command] = options_in(text)
        waiting += [f"{command} {name}".strip() for name in re.findall(r"(?m)^  ([a-z]+)  +[A-Z]", text)]
    rows = (f"  {json.dumps(command)}: {json.dumps(flags)}" for command, flags in options.items())
    (release / "options.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]), sys.argv[2])
