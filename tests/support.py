import csv
import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import openpyxl

from deckcheck.cli.app import run

ROOT = Path(__file__).parents[1]
DECKS = ROOT / "seeds" / "decks"
COMMAND = [sys.executable, "-m", "deckcheck"]

# 17 cards with the trouble card: three more make a legal deck.
SEVENTEEN = "3 C011\n3 C012\n3 C013\n3 C014\n3 C015\n1 C016\n1 T009\n"
PRACTICE_SEVENTEEN = "3 C901\n3 C905\n3 C910\n3 C914\n3 C917\n1 C920\n1 T901\n"
TWENTY = SEVENTEEN + "3 C006\n"
REAL_GEAR = "[Gear]\nガルダイーグル\n[Settings]\n3 超電磁モーター\n3 ワイドタイヤ\n[Actions]\n3 必殺の突撃\n2 ブースト\n"
PLAIN_NAMES = [
    "超電磁モーター",
    "ワイドタイヤ",
    "ドリルホーン",
    "必殺の突撃",
    "受け流し",
    "Spike Wheel",
    "Tail Whip",
]


def codes(report, severity=None):
    wanted = (severity,) if severity else ("error", "doubt")
    return sorted(problem.code for problem in report.problems if problem.severity in wanted)


def counts(report):
    return {each.card.ref: each.count for each in report.cards}


def xlsx(rows, **more_sheets):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for title, others in more_sheets.items():
        sheet = book.create_sheet(title)
        for row in others:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


@dataclass
class Result:
    status: int
    raw: bytes
    err: str

    @property
    def out(self):
        return self.raw.decode()

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.split("\n") if line]

    @property
    def json(self):
        (only,) = self.lines
        return only


class Cli:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def __call__(self, *args, stdin=""):
        """Runs a command in this process."""
        out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n"), io.StringIO()
        typed = io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
        with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", typed):
            status = run([str(arg) for arg in args])
        out.flush()
        assert "Traceback" not in err.getvalue(), err.getvalue()
        return Result(status, out.buffer.getvalue(), err.getvalue())

    def process(self, *args, **env):
        done = subprocess.run(
            [*COMMAND, *map(str, args)], capture_output=True, env=os.environ | env, check=False
        )
        return Result(done.returncode, done.stdout, done.stderr.decode(errors="replace"))


def form(*rows, header=("タイムスタンプ", "メールアドレス", "プレイヤー名", "デッキリスト")):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue()
