"""Lists from forms, folders, zips and single files in one event, and saving over it."""

import inspect
import shutil
import tomllib
import zipfile
from pathlib import Path

import pytest
from support import SEVENTEEN, TWENTY, counts, form

import deckcheck
from deckcheck import File, Library
from deckcheck.events.options import Options

EARLY, NOON, LATE = "2026/11/26 11:00:00", "2026/11/26 12:00:00", "2026/11/26 13:01:00"
DEADLINE = ("--deadline", "2026-11-26 13:00")
OTHER = SEVENTEEN + "3 C007\n"


def entries(result):
    return {each["label"]: each for each in result.json["entries"]}


def verdicts(result):
    return {label: each["verdict"] for label, each in entries(result).items()}


def saved():
    return tomllib.loads(Path("cup.toml").read_text("utf-8"))["event"]


def test_any_mix_of_sources_is_one_event_and_is_remembered(cli):
    cli.write("form.csv", form([NOON, "a@example.com", "A", TWENTY]))
    cli.write("chat/B.txt", SEVENTEEN)
    cli.write(
        "chat/C.csv",
        "Deck,Name,Number,Count\n" + "".join(f"x,,C0{n}0,3\n" for n in range(1, 8)) + "x,,T009,1",
    )
    cli.write("chat/shop.csv", form(["D", TWENTY], header=["Name", "Deck list"]))
    with zipfile.ZipFile("mail.zip", "w") as archive:
        archive.writestr("E.txt", TWENTY)
    sources = ["form.csv", "chat", "mail.zip", cli.write("F.txt", TWENTY)]
    first = cli("event", *sources, "./chat/B.txt", *DEADLINE, "--save", "cup.toml", "--json")
    assert sorted(verdicts(first)) == list("ABCDEF") and verdicts(first)["B"] == "illegal"
    assert "5 players, so they count as in time" in first.json["notes"][0]
    assert saved()["lists"][:3] == sources[:3]
    assert cli("event", "cup.toml", "--json").json == first.json


def test_a_column_option_holds_for_the_forms_that_have_that_column():
    first = File("a.csv", form([NOON, "A", "B", TWENTY], header=["Timestamp", "Name", "Other name", "Deck"]))
    second = File("b.csv", form([NOON, "", "C", TWENTY]))
    event = deckcheck.check_event([first, second], player_column="Other name", db=Library())
    assert [each.label for each in event.entries] == ["B", "C"]
    with pytest.raises(deckcheck.InputError, match="Nonsense"):
        deckcheck.check_event([first, second], player_column="Nonsense", db=Library())


@pytest.mark.parametrize(
    ("time", "message", "verdict"),
    [
        (NOON, TWENTY, "legal"),
        (NOON, OTHER, "review"),
        (NOON, "C006を1枚抜いてC020を1枚入れます", "review"),
        (LATE, TWENTY, "review"),
    ],
    ids=range(4),
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_list_without_a_time_neither_beats_nor_loses_to_a_timed_one(cli, time, message, verdict, order):
    sources = [
        cli.write("form.csv", form([time, "a@example.com", "Sample A", TWENTY])),
        cli.write("sample a.txt", message),
    ]
    assert list(verdicts(cli("event", *sources[::order], *DEADLINE, "--json")).values()) == [verdict]


@pytest.mark.parametrize(
    ("message", "keys", "card"),
    [(OTHER, "1\n", "C006"), (OTHER, "2\n", "C007"), ("C006を1枚抜いてC020を1枚入れます", "2\ny\n", "C020")],
    ids=range(3),
)
def test_the_organizer_chooses_which_counts_until_another_comes(cli, message, keys, card):
    cli.write("form.csv", form([NOON, "a@example.com", "A", TWENTY]))
    cli("event", "form.csv", cli.write("chat/A.txt", message), "--save", "cup.toml", "--resolve", stdin=keys)
    (entry,) = deckcheck.check_event(Path("cup.toml")).entries
    assert (entry.verdict, card in counts(entry.report)) == ("legal", True)
    cli.write("chat/A.txt", SEVENTEEN + "3 C008")
    assert verdicts(cli("event", "cup.toml", "--json")) == {"A": "review"}


def test_a_row_in_two_downloads_was_sent_once(cli):
    row = [NOON, "", "A", SEVENTEEN]
    cli("event", cli.write("lists/form.csv", form(row)), "--save", "first.toml")
    cli("judge", "first.toml", "A", "--drop")
    cli.write("lists/form (1).csv", form(["2026-11-26T12:00:00", *row[1:]], [NOON, "", "B", TWENTY]))
    found = entries(cli("event", "first.toml", "lists", "--json"))
    assert (found["A"]["verdict"], found["A"]["replaced"], len(found)) == ("dropped", [], 2)


def test_saving_over_an_event_changes_only_what_was_given_and_says_so(cli):
    header = ["Timestamp", "Name", "Other name", "Deck"]
    cli.write("form.csv", form([NOON, "x", "A", TWENTY], header=header))
    cli.write("chat/B.txt", TWENTY)
    options = (
        "--player-column",
        "other",
        "--ban",
        "C040",
        "--emails",
        "--lang",
        "ja",
        "--out",
        "out",
        *DEADLINE,
    )
    cli("event", "form.csv", "chat", *options, "--save", "cup.toml")
    before = saved()
    cli.write("form (1).csv", form([NOON, "x", "A", TWENTY], [NOON, "y", "C", TWENTY], header=header))
    said = cli("event", "form (1).csv", "--ban", "C041", "--save", "cup.toml").out
    assert saved() == before | {"lists": ["chat", "form (1).csv"], "ban": ["C040", "C041"]}
    assert "Changed: lists = chat, form (1).csv (it was form.csv, chat)" in said and "3 players" in said
    assert "Changed: ban = C040, C041" in said and said.count("Changed") == 2
    assert "受け付けました" in Path("out/receipts/C.txt").read_text("utf-8")
    cli("event", cli.write("D.txt", TWENTY), "--save", "cup.toml")
    assert saved()["lists"] == ["chat", "form (1).csv", "D.txt"]


def test_every_option_has_one_name_in_the_file_the_library_and_the_command(cli):
    keywords = {
        *inspect.signature(deckcheck.check_event).parameters,
        *inspect.signature(deckcheck.CheckedEvent.save).parameters,
    }
    names, page = set(vars(Options())), cli("event", "--help").out
    assert names <= keywords and [each for each in names if "--" + each.replace("_", "-") not in page] == [
        "lists"
    ]


def test_a_changed_trouble_card_box_lapses_a_decision(cli):
    header, deck = ["Timestamp", "Name", "Deck", "Trouble card"], SEVENTEEN.replace("1 T009\n", "")
    cli("event", cli.write("form.csv", form([NOON, "A", deck, "T009"], header=header)), "--save", "cup.toml")
    cli("judge", "cup.toml", "A", "--verdict", "legal")
    assert verdicts(cli("event", "cup.toml", "--json")) == {"A": "legal"}
    cli.write("form.csv", form([NOON, "A", deck, "T010"], header=header))
    entry = entries(cli("event", "cup.toml", "--json"))["A"]
    assert (entry["verdict"], entry["decisions"][0]["lapsed"]) == ("illegal", True)


@pytest.mark.parametrize("headers", [("Completion time", "Last modified time"), ("完了時刻", "最終変更時刻")])
def test_an_answer_that_was_edited_counts_from_its_edit(headers):
    rows = [[NOON, edit, name, TWENTY] for name, edit in zip("ABC", ("", LATE, EARLY), strict=True)]
    export = form(*rows, header=[*headers, "Name", "Deck"]).encode()
    found = deckcheck.check_event(export, deadline=DEADLINE[1], db=Library()).entries
    assert [(each.verdict, each.time[11:16]) for each in found] == [
        ("legal", "12:00"),
        ("late", "13:01"),
        ("legal", "12:00"),
    ]


@pytest.mark.parametrize("header", ["Sideboard", "サイドボード", "Your sideboard (up to 15 cards)"])
@pytest.mark.parametrize("is_named", [False, True])
def test_a_column_named_for_a_zone_is_that_zone(cli, header, is_named):
    cli("games", "add", "magic")
    cli(
        "cards", "import", cli.write("c.csv", "name,kind\nSpark,Card\nWard,Card\nIsland,Basic"), "-g", "magic"
    )
    decks = {"A": (52, "4 Ward"), "B": (56, "16 Island"), "C": (56, "4 Ward"), "D": (56, "")}
    rows = [
        [NOON, name, f"4 Spark\n{lands} Island", side, "see you at 10"]
        for name, (lands, side) in decks.items()
    ]
    cli.write("f.csv", form(*rows, header=["Timestamp", "Name", "Main deck", header, "Side notes"]))
    result = cli(
        "event", "f.csv", *(["--list-column", "C", "--list-column", "D"] if is_named else []), "--json"
    )
    assert verdicts(result) == {"A": "illegal", "B": "illegal", "C": "legal", "D": "legal"}


def test_a_whole_event_opens_from_its_zip_or_folder_and_a_zip_is_not_changed(cli):
    cli.write("all/form.csv", form([NOON, "", "A", TWENTY], [NOON, "", "B", OTHER]))
    cli("event", "all/form.csv", "--ban", "C006", "--out", "all/results", "--save", "all/cup.toml")
    shutil.make_archive("all", "zip", "all")
    for source in ("all", "all.zip"):
        assert verdicts(cli("event", source, "--json")) == {"A": "illegal", "B": "legal"}
    for call in (["judge", "all.zip", "A", "--drop"], ["event", "all.zip", "--resolve"]):
        assert "Unpack" in cli(*call).err
    cli.write("all/C.txt", TWENTY)
    result = cli("event", "all", "--json")
    assert sorted(verdicts(result)) == list("ABC") and "cup.toml" in result.json["notes"][0]


def test_a_wrong_table_is_no_players_list(cli):
    assert "no form export" in cli("event", cli.write("prices.csv", "a,b\n1,2"), "-g", "crushgear").err


def test_problems_come_first_and_other_players_get_one_line(cli):
    cli.write(
        "form.csv",
        form(
            [NOON, "", "Fine", "My deck\n" + TWENTY],
            [NOON, "", "Short", SEVENTEEN],
            [NOON, "", "Sampel", TWENTY],
        ),
    )
    said = cli("event", "form.csv", "--roster", cli.write("r.txt", "Fine\nShort\nSample\nAbsent")).out
    assert (said.count("Fine"), said.count("Absent")) == (1, 1) and said.index("17 cards") < said.index(
        "Fine"
    )
    assert '"Sampel" --same-as "Sample"' in said


def test_the_judge_is_told_which_cards_each_decision_changes(cli):
    cli("event", cli.write("A.txt", TWENTY), "--save", "cup.toml")
    cli("judge", "cup.toml", "A", "--remove", "C006", "--add", "C020")
    assert "This decision changes: +1 C021\n" in cli("judge", "cup.toml", "A", "--add", "C021").out


def test_an_export_that_lacks_a_player_replaces_nothing(cli):
    ann = [NOON, "", "A", TWENTY]
    for name, other in (("sat.csv", "B"), ("sun.csv", "C")):
        result = cli(
            "event", cli.write(name, form(ann, [NOON, "", other, TWENTY])), "--save", "cup.toml", "--json"
        )
    assert sorted(verdicts(result)) == list("ABC")
