import pytest

import deckcheck
from deckcheck.search.query import Searcher
from deckcheck.text.romaji import romanize, sound


@pytest.fixture(scope="module")
def find(catalogue):
    searcher = Searcher([catalogue.shelf(game) for game in catalogue.games])
    return lambda query, *sort: [hit.card for hit in searcher.search(query, sort)]


@pytest.mark.parametrize(
    ("name", "queries"),
    [
        ("西連寺春菜", ["西連寺春菜", "さいれんじはるな", "サイレンジ ハルナ", "ｻｲﾚﾝｼﾞ", "sairenzi", "春菜"]),
        ("西連寺春菜", ["連寺", "西連時", "harunna"]),
        ("西連寺春菜", ["Haruna Sairenji", "sairenji haruna", "春菜 西連寺", "harnua sairenji", "Haruna Sairanjo"]),
        ("結城美柑", ["Yuki Mikan", "Mikan Yuuki", "Mikan Yūki", "yuhki mikan", "みかん"]),
        ("村雨静", ["お静", "osizu", "oshizu", "murasame sizu"]),
        ("金色の闇", ["ヤミ", "darkness", "konjiki no yami", "konziki", "金色の闇(こんじきのやみ)"]),
        ("ララ・サタリン・デビルーク", ["lala", "rara", "ららさたりん", "deviluke lala", "c-905", "ｃ９０５", "P901"]),
        ("轟月", ["gougetsu", "gogetu", "g 904", "No.G904"]),
        ("ペケ", ["946"]),
        ("全速前進", ["zensoku zenshin", "zensokuzensin", "full throtle"]),
        ("シューティングミラージュ", ["shūtingu mirāju", "syuutingumiraazyu"]),
    ],
)  # fmt: skip
def test_any_script_finds_the_card(find, name, queries):
    assert {query: [card.name for card in find(query)[:1]] for query in queries} == {
        q: [name] for q in queries
    }


@pytest.mark.parametrize("query", ["zzqxv", "xylophone", "ぬぬぬぬ", "%", "' OR 1=1 --", "C006", "a" * 5000])
def test_nonsense_finds_nothing(find, query):
    assert find(query) == []


def test_loan_words_are_romanized():
    assert [romanize(word) for word in ("ティア", "デューク", "ウォール", "キャッチ")] == [
        "tia",
        "dyuuku",
        "wooru",
        "kyacchi",
    ]
    assert sound("まっちゃ") == sound("matcha") == sound("mattya")


def test_tiers(cli):
    rows = [
        "C001,Stern,",
        "C002,Lodestar,",
        "C003,Starling,",
        "C004,Star,",
        "C005,Comet,a star falls",
        "C006,Stir,",
    ]
    cli("cards", "import", cli.write("c.csv", "\n".join(["number,name,text", *rows])), "--game", "toloveru")

    def found(query):
        return [card["number"] for card in cli("search", query, "set:own", "--json").json["results"]]

    assert found("star") == ["C004", "C003", "C002", "C005"]
    assert found("sta")[:3] == ["C004", "C003", "C002"]
    assert found("stermn") == ["C001"]


@pytest.mark.parametrize(
    ("query", "test"),
    [
        ("lala level>=2", lambda c: "Lala" in c.name_en and c.stat("level") >= 2),
        ("level:2..3 not:sex:male", lambda c: c.stat("level") >= 2 and c.stats["sex"] != "male"),
        ("レベル＝３ 性別:♂", lambda c: c.stat("level") == 3 and c.stats["sex"] == "male"),
        ("kind:trouble", lambda c: c.kind == "trouble"),
        ("atk > 1,500 def:..1500", lambda c: c.stat("atk") > 1500 and c.stat("def") <= 1500),
        ("slot:motor,wheel", lambda c: c.stats.get("slot") in ("motor", "wheel")),
        ("kind:gear type!=dash", lambda c: c.kind == "gear" and c.stats["type"] != "dash"),
        ("doki2:none kind:キャラ", lambda c: c.kind == "character" and "doki2" not in c.stats),
        ("text:draw", lambda c: "draw" in c.effect),
        ("sp<0", lambda c: c.stat("sp") < 0),
    ],
)
def test_filters(find, query, test):
    expected = {card.number for card in find("set:practice") if test(card)}
    assert expected and {card.number for card in find(query)} == expected


def test_sort(find):
    attack = [card.stat("atk") for card in find("game:toloveru", "atk:desc")]
    assert attack == sorted(attack, reverse=True)
    assert "atk" in find("game:toloveru", "atk")[0].stats


@pytest.mark.parametrize(
    ("query", "said"),
    [("levle:2", '"level"'), ("slot:moter", '"motor"'), ("atk:high", "number"), ("kind>2", "compared")],
)
def test_bad_filter_names_the_right_ones(cli, query, said):
    result = cli("search", query)
    assert (result.status, said in result.err) == (2, True)


def test_search_command(cli):
    answer = cli("search", "lala", "--limit", "2", "--json").json
    assert (answer["query"], len(answer["results"])) == ("lala", 2)
    assert answer["results"][0].keys() >= {"game", "number", "name", "kind", "set", "score"}
    assert "No card fits" in cli("search", "zzqxv").out
    assert "invented" in cli("search", "peke").out
    assert cli("search", "slot:motor", "not:set:practice", "--json").json["results"] == []


def test_one_answer_a_line(cli):
    result = cli(
        "search", "--queries", cli.write("q", "ペケ\r\n\r\nlevle:1\r\ngaiki".encode("cp932")), "--json"
    )
    assert [[card["number"] for card in line["results"]] for line in result.lines] == [
        ["C946"],
        [],
        [],
        ["G903"],
    ]


def test_show(cli):
    whole, several, typo = cli("show", "c909"), cli("show", "lala"), cli("show", "Zastim")
    assert (whole.status, several.status, typo.status, cli("show", "zzqxv").status) == (0, 3, 3, 2)
    assert all(part in whole.out for part in ("1700", "own main phase", "invented", "Debirūku"))
    assert "C905" in several.out and "PC901" in several.out


def test_library_api(catalogue):
    assert deckcheck.find_cards("peke", db=catalogue.path)[0].number == "C946"
    report = deckcheck.validate("4 C006", ban=["C006"], db=catalogue.path)
    assert (report.verdict, deckcheck.to_json(report)["size"]) == ("illegal", 4)
    assert deckcheck.validate(b"%PDF-", db=catalogue.path).verdict == "unreadable"
    with pytest.raises(deckcheck.InputError, match="no game"):
        deckcheck.validate("4 C006", game="chess", db=catalogue.path)


@pytest.fixture(scope="module")
def crew():
    library = deckcheck.Library()
    names = [
        "ローラ",
        "ロー太郎",
        *["トラファル・ロー"] * 30,
        "ミホン・ロー",
        "王に、おれはなる!!!",
        "Salt & Pepper",
        "見本☆キック",
    ]
    rows = "".join(f"C{at:03},{name},1\n" for at, name in enumerate([*names, "ララの見本"], 1))
    deckcheck.import_cards(f"number,name,level\n{rows}".encode(), game="toloveru", db=library)
    return lambda query: [card.name for card in deckcheck.find_cards(query, limit=10, db=library)]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("ロー", "トラファル・ロー"), ("王におれはなる", "王に、おれはなる!!!"), ("salt and pepper", "Salt & Pepper"),
        ("見本★キック", "見本☆キック"), ("ララ", "ララの見本"), ("レベル1", "ローラ"),
    ],
)  # fmt: skip
def test_the_card_that_a_player_means_comes_first(crew, query, first):
    assert crew(query)[0] == first


def test_many_cards_of_one_name_do_not_bury_the_others(crew):
    assert {"ミホン・ロー", "ロー太郎", "ローラ"} <= set(crew("ロー"))


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("レベル1", "level:1"), ("level 2", "level:2"), ("♂", "sex:male"), ("とらぶる", "kind:trouble"),
        ("ATK1000以上", "atk>=1000"), ("ＤＥＦ５００以下", "def<=500"), ("ララ レベル3", "ララ level:3"),
        ("自分のメインフェイズ", "timing:own-main"), ("when defending", "timing:defence"),
        ("練習用（架空）", "set:practice"), ("SP -1", "sp:-1"),
    ],
)  # fmt: skip
def test_players_words_are_filters(find, said, written):
    assert set(find(said)[: len(find(written))]) == set(find(written)) != set()
