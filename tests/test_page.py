"""The printed pages in a real browser."""

import io

import pytest
from support import SEVENTEEN, form
from visiting import chromium

pytestmark = pytest.mark.browser

NOON = "2026/11/26 12:00:00"
FORTY = "\n".join(f"1 C{n:03} とても長い名前のキャラクター・{'ア' * 25}" for n in range(1, 40)) + "\n1 T001"
HOSTILE = "<script>document.title='run'</script>" + "W" * 60


@pytest.fixture(params=["en", "ja"])
def page(cli, request):
    rows = [
        [NOON, "", "Sample A", FORTY],
        [NOON, "", "Sample B", FORTY],
        [NOON, "", HOSTILE, SEVENTEEN + "4 C001"],
    ]
    cli("event", cli.write("f.csv", form(*rows)), "--out", "out", "--lang", request.param)
    with chromium() as browser:
        page = browser.new_page()
        page.fetched, page.language = [], request.param
        page.on("request", lambda request: page.fetched.append(request.url))
        page.goto((cli.folder / "out" / "report.html").as_uri())
        yield page


def test_on_screen_and_on_a_phone(page):
    assert (page.fetched, page.locator("script").count()) == ([page.url], 0)
    assert page.locator("#overview tbody td").first.inner_text() == HOSTILE
    assert page.locator(".list .error span").all_inner_texts() == ["8", "4 C001"]
    assert "Sample A" in page.locator("#identical").inner_text()
    assert page.locator(".bar").first.bounding_box()["width"] > 100
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_forty_cards_fit_one_a4_page(page):
    from pypdf import PdfReader

    pages = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert round(float(pages[-1].mediabox.width)) in (595, 596)
    texts = [each.extract_text() for each in pages]
    (sheet,) = (text for text in texts if "Sample B" in text and "C039" in text)
    assert "T001" in sheet and "C001" in sheet
    assert page.locator(".sheet", has_text="Sample B").locator(".boxes i").count() == 40


def test_proxies_are_nine_real_sized_cards_a_page(cli, page):
    from pypdf import PdfReader

    text = "相手のキャラ1体を破壊し、自分は1枚ドローする。" * 25
    cli("cards", "add", "-g", "toloveru", "--number", "C001", "--name", "長い名前" * 8, "--text", text)
    deck = "".join(f"1 C{number}\n" for number in range(901, 970)) + "1 C001\n2 C002"
    cli("deck", "print", cli.write("d", deck), "--proxies", "--out", "p.html", "--lang", page.language)
    page.goto((cli.folder / "p.html").as_uri())
    page.emulate_media(media="print")
    box = page.locator(".proxy").first.bounding_box()
    assert [round(box[side] * 25.4 / 96, 1) for side in ("width", "height")] == [63, 88]
    assert page.locator(".proxy").evaluate_all("all => all.every(e => e.scrollHeight <= e.clientHeight)")
    assert len(PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages) == 72 / 9


def test_a_decks_check_sheet_is_one_page(cli, page):
    from pypdf import PdfReader

    cli("deck", "print", cli.write("d", FORTY), "--out", "s.html", "--lang", page.language)
    page.goto((cli.folder / "s.html").as_uri())
    (only,) = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert "C039" in only.extract_text()


def test_the_public_page_on_a_phone(cli, page):
    standings = cli.write("s.csv", f"Rank,Name,Points\n1,Sample B,9\n2,{HOSTILE},6")
    cli("event", "f.csv", "--publish", "site", "--standings", standings, "--lang", page.language)
    page.fetched.clear()
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((cli.folder / "site" / "index.html").as_uri())
    assert (page.fetched, page.locator("script").count()) == ([page.url], 0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("#standings tbody tr:last-child td").nth(1).inner_text() == HOSTILE
    page.locator("#standings a").click()
    assert "Sample B" in page.locator("article:target").inner_text()


def test_an_illegal_decks_sheet_says_why_on_one_page(cli, page):
    from pypdf import PdfReader

    deck = "".join(f"4 C{n:03}\n" for n in range(1, 41))
    cli("deck", "print", cli.write("d", deck), "--out", "s.html", "--lang", page.language)
    page.goto((cli.folder / "s.html").as_uri())
    assert page.locator(".why li").count() == 6
    assert len(PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages) == 1
