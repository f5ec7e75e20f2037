"""The kept messages read back whole from each older encoding that can hold them."""

import json
from pathlib import Path

from harness import target

from deckcheck import InputError
from deckcheck.files.decoding import Saved


def reads_back(data: bytes, encoding: str) -> bool:
    try:
        return Saved.of(data).text == data.decode(encoding)
    except InputError:
        return False


files = sorted(Path(__file__).with_name("messages").glob("*.jsonl"))
texts = [json.loads(line)["text"] for file in files for line in file.read_text("utf-8").split("\n") if line]
for encoding in ("cp932", "euc_jp", "cp1252"):
    saved = [
        text.encode(encoding)
        for text in texts
        if not text.isascii() and b"&#" not in text.encode(encoding, "xmlcharrefreplace")
    ]
    target(
        f"{encoding}: misread of {len(saved)}", sum(not reads_back(data, encoding) for data in saved), most=0
    )
