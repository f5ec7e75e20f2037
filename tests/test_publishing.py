"""The public page."""

import re
from pathlib import Path

import pytest
from support import SEVENTEEN, TWENTY, form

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
        "1. Sample C\n2. Sample A",
        "優勝 Sample C\n準優勝：Sample A",
        "2,Sample A\n1,Sample C",
        "順位\t名前\n1位\tSample C\n2位\tSample A",
    ],
    ids=range(5),
)
def test_standings_as_organizers_write_them(event, standings):
    page = event.publish(standings=standings.encode("cp932"))
    assert (
        not page.unmatched and "No. 1</span> Sample C" in page.html and "No. 2</span> Sample A" in page.html
    )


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
