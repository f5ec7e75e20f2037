"""The public page."""

import re
from pathlib import Path

import pytest
from support import REAL_GEAR, SEVENTEEN, TWENTY, form

import deckcheck
from deckcheck import Library

NOON = "2026/11/26 12:00:00"
OTHER = "".join(f"3 C{n:03}\n" for n in range(100, 107)) + "1 T001\n"
ROWS = [
    [NOON, "a@example.com", "Sample A", "My secret title\n" + SEVENTEEN + "3 C006 ララ  # private remark"],
    [NOON, "b@example.com", "Sample <B>", SEVENTEEN + "2 C006 ララ\n1 C007 borrowed"],
    [NOON, "c@example.com", "Sample C", OTHER],
    [NOON, "d@example.com", "Sample D", SEVENTEEN + "4 C777"],
    [NOON, "e@example.com", "Sample E", TWENTY.replace("C006", "C778")],
]
STANDINGS = (
    "Rank,Player,Points,E-mail\n2,Sample A,6,a@example.com\n1,sample c,9,\n3,Sample D,3,\n4,Nobody,0,\n"
)


@pytest.fixture
def event():
    saved = deckcheck.check_event(form(*ROWS).encode(), name="Sample Cup", emails=True, db=Library()).save()
    return deckcheck.judge(saved, "Sample E", drop=True, reason="a private reason").event


def test_only_legal_decks_and_nothing_private(event):
    page = event.publish(standings=STANDINGS.encode())
    assert (page.decks, page.unmatched) == (3, ["Nobody"])
    for private in (
        "secret",
        "private",
        "borrowed",
        "example.com",
        "C777",
        "C778",
        "limit",
        "Sample E",
        "<B>",
    ):
        assert private not in page.html, private
    assert re.findall(r"<h3>(?:<span.*?>(.*?)</span> )?(.*?)</h3>", page.html) == [
        ("No. 1", "Sample C"), ("No. 2", "Sample A"), ("", "Sample &lt;B&gt;"),
    ]  # fmt: skip
    assert "C006 ララ" in page.html and "2 of 3 decks, 5 copies" in page.html


def test_the_reports_chart_counts_legal_decks_too(event):
    chart = event.files()["report.html"].decode().partition('id="played"')[2].partition("</section>")[0]
    assert "C777" not in chart and "of 3 decks" in chart


def test_similar_decks_are_grouped(event):
    groups = event.publish().html.partition('id="groups"')[2].partition("</section>")[0]
    assert (groups.count("<li>"), "Sample A" in groups, "Sample C" in groups) == (1, True, False)


def test_names_can_be_left_out(event):
    html = event.publish(standings=STANDINGS.encode(), names=False).html
    assert not re.search("(?i)sample [a-e&]\\b|nobody", html) and "Deck 3" in html


@pytest.mark.parametrize(
    "standings",
    [
        "Sample C\nSample A",
        "Top 4\nSample C\nSample A",
        "1. Sample C\n2. Sample A",
        "優勝 Sample C\n準優勝：Sample A",
        "2,Sample A\n1,Sample C",
        "順位\t名前\n1位\tSample C\n2位\tSample A",
    ],
    ids=range(6),
)
def test_standings_as_organizers_write_them(event, standings):
    page = event.publish(standings=standings.encode("cp932"))
    assert (
        not page.unmatched and "No. 1</span> Sample C" in page.html and "No. 2</span> Sample A" in page.html
    )


def test_an_unknown_first_line_moves_nobody_down(event):
    with pytest.raises(deckcheck.InputError, match="Saturday"):
        event.publish(standings=b"Saturday\nSample C\nSample A")


def test_publishing_replaces_only_its_own_page(cli):
    cli.write("form.csv", form(*ROWS))
    for _ in range(2):
        result = cli("event", "form.csv", "--publish", "site")
        assert (result.status, [path.name for path in Path("site").iterdir()]) == (0, ["index.html"])
    assert "Sample D" in result.err
    assert (
        cli("event", "form.csv", "--publish", Path(cli.write("mine/index.html", "mine")).parent).status == 2
    )
    assert Path("mine/index.html").read_text() == "mine"


def page_of(header, **options):
    export = form([NOON, "Sample A", TWENTY, "不可"], header=["Timestamp", header[0], "Deck", header[-1]])
    return deckcheck.check_event(export.encode(), db=Library(), **options).publish(
        standings=b"Sample A\nSample B"
    )


@pytest.mark.parametrize(
    ("header", "is_shown"),
    [
        (["Player name", "Notes"], True),
        (["ハンドルネーム", "備考"], True),
        (["Name", "Notes"], False),
        (["氏名", "備考"], False),
        (["Player's full name", "Notes"], False),
        (["Player name (internal)", "Notes"], False),
        (["Discord handle", "Notes"], False),
        (["プレイヤー名", "結果の公開に同意しますか"], False),
        (["プレイヤー名", "匿名希望"], False),
        (["プレイヤー名", "名前の掲載"], False),
        (["Player name", "May we show your deck online?"], False),
    ],
    ids=range(11),
)
def test_a_name_is_published_only_from_a_column_that_is_plainly_for_that_or_chosen(header, is_shown):
    page = page_of(header)
    assert ("Sample A" in page.html, "Sample B" in page.html) == (is_shown, False)
    assert page.name_columns == header[:is_shown]
    for choice in ("player", "B"):
        assert "Sample A" in page_of(header, public_column=choice).html


def test_files_names_are_published_only_if_chosen_and_the_choices_are_saved(cli):
    cli.write("chat/Sample A.txt", TWENTY)
    said = cli(
        "event",
        "chat",
        "--publish",
        "site",
        "--standings",
        cli.write("s.txt", "Sample A"),
        "--save",
        "cup.toml",
    )
    assert "--public-column" in said.err and "Sample A" not in Path("site/index.html").read_text("utf-8")
    cli("event", "cup.toml", "--public-column", "player", "--save", "cup.toml")
    assert "No. 1</span> Sample A" in Path("site/index.html").read_text("utf-8")
    cli("judge", "cup.toml", "Sample A", "--drop")
    assert "C006" not in Path("site/index.html").read_text("utf-8")


def test_a_cards_name_is_published_only_if_lists_agree_or_it_is_confirmed(cli):
    decks = [
        REAL_GEAR,
        REAL_GEAR.replace("ブースト", "見本三号さんのブースト"),
        REAL_GEAR.replace("ブースト", "見本の加速"),
    ]
    cli.write("f.csv", form(*([NOON, "", f"P{n}", deck] for n, deck in enumerate([*decks, REAL_GEAR]))))

    def published(*options, stdin=""):
        said = cli("event", "f.csv", "--save", "cup.toml", "--publish", "site", *options, stdin=stdin).err
        html = Path("site/index.html").read_text("utf-8")
        return [name in html for name in (">ブースト", "見本三号", "見本の加速")], said

    shown, said = published()
    assert shown == [True, False, False] and "見本三号" in said and "--resolve" in said
    assert published("--resolve", stdin="1\n\n")[0] == [True, False, True]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("--out site/results", "--publish site"),
        ("--publish site", "--out site/results"),
        ("--publish site", "--player A --out site/a.html"),
        ("--save site/cup.toml", "--save site/cup.toml --publish site"),
        ("--publish site", "--save site/cup.toml"),
        ("--publish site", "--keep-names site/names.toml"),
        ("", "--publish ."),
    ],
)
def test_nothing_private_lies_under_a_public_page(cli, first, second):
    cli.write("form.csv", form([NOON, "", "A", TWENTY]))
    assert [cli("event", "form.csv", *each.split()).status for each in (first, second)] == [0, 2]


def texts_under(folder):
    return [path.read_text("utf-8") for path in Path(folder).rglob("*") if path.is_file()]


def test_an_edited_output_is_left_or_kept_and_never_read_as_a_list(cli):
    cli.write("lists/A.txt", SEVENTEEN)
    cli.write("lists/B.txt", SEVENTEEN)
    cli("event", "lists", "--out", "lists/out", "--save", "cup.toml")
    for round, edited in enumerate((["results.csv", "messages/A.txt", "messages/B.txt"], ["results.csv"])):
        for name in edited:
            cli.write(f"lists/out/{name}", f"note {round} in {name}")
        said = cli("judge", "cup.toml", "A", "--clear" if round else "--drop").err
        assert "deckcheck-kept" in said and "B.txt" not in said
    assert sum(text.startswith("note") for text in texts_under("lists/out")) == 4
    again = cli("event", "cup.toml", "--json")
    assert (len(again.json["entries"]), again.err) == (2, "")


def test_outputs_of_another_event_or_without_a_record_of_their_content_are_kept(cli):
    cli("event", cli.write("A.txt", TWENTY), "--out", "out", "--save", "one.toml")
    assert "A.txt" in cli("event", cli.write("B.txt", TWENTY), "--out", "out", "--save", "two.toml").err
    cli.write("old/.deckcheck-files.json", '["results.csv"]')
    cli.write("old/results.csv", "edited")
    assert cli("event", "A.txt", "--out", "old").status == 0 and "edited" in texts_under("old")


@pytest.mark.parametrize(
    ("options", "page"), [("--publish site", "site/index.html"), ("--player A --out a.html", "a.html")]
)
def test_an_edited_page_is_kept_outside_the_public_folder(cli, options, page):
    call = ["event", cli.write("A.txt", TWENTY), *options.split()]
    assert all("kept" not in cli(*call).err for _ in range(2))
    cli.write(page, Path(page).read_text("utf-8").replace("<body>", "<body>my note"))
    assert "kept" in cli(*call).err
    assert ["my note" in text for text in texts_under("deckcheck-kept")] == [True]
    assert "my note" not in Path(page).read_text("utf-8")
