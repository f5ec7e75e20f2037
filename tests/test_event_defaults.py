"""An event's defaults lose nothing, guess no rank or zone, and publish nothing private."""

import gzip
import re
from pathlib import Path

import pytest
from support import SEVENTEEN, TWENTY, counts, form

import deckcheck
from deckcheck import InputError, Library

NOON = "2026/11/26 12:00:00"
HEADER = ["Timestamp", "Player name", "Deck"]


def event(*rows, header=HEADER, **options):
    return deckcheck.check_event(form(*rows, header=header).encode(), db=Library(), **options)


def test_an_unknown_zone_is_never_dropped():
    row = ["2026/07/26 13:30:00 BST", "Sample A", TWENTY]
    for deadline in ("2026/07/26 13:00 BST", "2026/07/26 13:00"):
        with pytest.raises(InputError, match="BST"):
            event(row, deadline=deadline)
    assert event(row, deadline="2026/07/26 12:45 GMT", timezone="+01:00").counts["legal"] == 1
    assert event(row).counts["legal"] == 1


def test_a_deadline_includes_all_of_its_second():
    rows = [[f"2026-11-26 13:00:{second}", f"Sample {second}", TWENTY] for second in ("00.288", "01")]
    assert [each.verdict for each in event(*rows, deadline="2026-11-26 13:00:00").entries] == [
        "legal",
        "late",
    ]


def test_times_that_cannot_be_read_are_quoted():
    with pytest.raises(InputError, match="25 Nov 2026"):
        event(["25 Nov 2026 09:00:00", "Sample A", TWENTY], deadline="2026-11-26 13:00")


@pytest.mark.parametrize(
    ("standings", "badges"),
    [
        ("No.,名前,順位\n1,Sample A,3\n2,Sample B,1\n3,Sample C,2", ["No. 1 B", "No. 2 C", "No. 3 A"]),
        ("Placement,Name\nDQ,Sample A\n1,Sample B\n2,Sample C", ["No. 1 B", "No. 2 C", "DQ A"]),
        ("Rank,Name\n1,Sample A\nT2,Sample B\n2=,Sample C", ["No. 1 A", "Tied No. 2 B", "Tied No. 2 C"]),
        ("優勝 Sample C\nSample A\n失格 Sample B", ["No. 1 C", "DQ B"]),
        ("Rank,Name,Status\n1,Sample A,失格（不正）\n2,Sample B,", ["No. 2 B", "DQ A"]),
    ],
    ids=range(5),
)
def test_a_rank_is_never_guessed(standings, badges):
    html = (
        event(*([NOON, f"Sample {name}", TWENTY] for name in "ABC"))
        .publish(standings=standings.encode())
        .html
    )
    assert [" ".join(each) for each in re.findall(r'rank">(.*?)</span> Sample (.)', html)] == badges


def test_a_table_without_ranks_is_refused():
    with pytest.raises(InputError, match="no column of ranks"):
        event([NOON, "Sample A", TWENTY]).publish(standings=b"No.,Name,Points\n1,Sample A,3")


@pytest.mark.parametrize(
    "names",
    [
        ("氏名（非公開）", "表示名（公開用）"),
        ("Real name (not published)", "Name to show on the results page"),
    ],
)
def test_a_private_name_is_never_published(names):
    rows = [[NOON, "Private One", "shown", TWENTY], [NOON, "Private Two", "", TWENTY]]
    page = event(*rows, header=["Timestamp", *names, "Deck"], player_column=[names[0]]).publish(
        standings=b"Private Two\nPrivate One\nPrivate Three"
    )
    assert "Private" not in page.html and "shown</h3>" in page.html and page.name_columns == [names[1]]
    only_private = event([NOON, "Private One", TWENTY], header=["Timestamp", names[0], "Deck"])
    assert "Private" not in only_private.publish(standings=b"Private One\nPrivate Two").html


def test_saving_a_fresh_download_keeps_the_events_options(cli):
    rows = [
        [NOON, "Sample A", TWENTY],
        ["2026/11/27 12:00:00", "Sample B", TWENTY],
        [NOON, "Sample C", SEVENTEEN + "3 C007"],
    ]
    for name in ("form.csv", "form (1).csv"):
        cli.write(name, form(*rows, header=HEADER))
    cli(
        "event",
        "form.csv",
        "--ban",
        "C006",
        "--deadline",
        "2026-11-26 13:00",
        "--no-names",
        "--save",
        "cup.toml",
    )
    for call in (["form (1).csv", "--save", "cup.toml"], ["cup.toml"]):
        assert [each["verdict"] for each in cli("event", *call, "--json").json["entries"]] == [
            "illegal",
            "late",
            "legal",
        ]
    assert "form (1).csv" in Path("cup.toml").read_text("utf-8")
    cli("event", "cup.toml", "--publish", "public")
    assert "Sample C" not in Path("public/index.html").read_text("utf-8")


def test_private_and_public_files_never_share_a_folder(cli):
    cli.write("form.csv", form([NOON, "Sample A", TWENTY], header=HEADER))
    for first, second in (("--out", "--publish"), ("--publish", "--out")):
        folder = first.strip("-")
        assert [cli("event", "form.csv", option, folder).status for option in (first, second)] == [0, 2]


def test_the_checkers_page_is_not_replaced_and_holds_no_comment_of_a_game(cli):
    game = '# private remark\nid = "orchard"\nname = "Orchard"\nkinds = ["Tree"]\n'
    assert (cli("games", "add", cli.write("o.toml", game)).status, cli("site", "site").status) == (0, 0)
    assert b"private remark" not in gzip.decompress(Path("site/python.bin").read_bytes())
    cli.write("form.csv", form([NOON, "Sample A", TWENTY], header=HEADER))
    assert cli("event", "form.csv", "--publish", "site").status == 2


def test_only_ignore_drops_a_line():
    checked = event([NOON, "Sample A", TWENTY + "C035 4 or 5"])
    for answer in ("thanks", "# note", "Total: 20"):
        with pytest.raises(InputError, match="gives no card"):
            checked.resolve().answer(answer)
    for answer in ("x4", "4枚"):
        dialogue = checked.resolve()
        dialogue.answer(answer)
        assert counts(dialogue.results.entries[0].report)["C035"] == 4
