import re
from dataclasses import replace
from importlib import import_module

import pytest
from scenes import Crush, action, character, gear, setting, trouble

from deckcheck.effects.filters import is_called
from deckcheck.games import WITH_ENGINE, effect_of, effect_words
from deckcheck.games.blanks import has_unplayed_text, is_blank
from deckcheck.messages import Voice, has_wording
from deckcheck.model import InputError


@pytest.mark.parametrize(
    ("card", "said"),
    [
        (trouble("heal 100; dray 2"), 'part 2 ("dray 2"): "dray" does not fit here. Did you mean "draw"'),
        (trouble("draw two"), "whole number"),
        (trouble("atk 500 all my"), "with its sign"),
        (trouble("destroy 1 enemey"), 'Did you mean "enemy"'),
        (trouble("destroy 1 enemy sex:femal"), 'Did you mean "female"'),
        (trouble("destroy 1 enemy levle<=2"), 'Did you mean "level:"'),
        (trouble("destroy"), "ends too early"),
        (trouble("destroy self"), "no character"),
        (trouble("destroy it"), "earlier part"),
        (trouble("negate"), "needs an attack"),
        (trouble("draw 1; cost discard 1"), "costs before"),
        (trouble("if life<=5"), "Nothing follows"),
        (trouble("cost destroy 1 enemy; win"), "your own cards"),
        (trouble("if heads; win"), 'Put "coin" before'),
        (trouble("コイントス。表なら 勝利。裏なら 引き分け"), "never hold"),
        (trouble("take 1"), "looked at"),
        (trouble("(draw 1; heal 1"), "brackets"),
        (trouble("draw 1; or heal 1"), '"choose"'),
        (trouble("choose draw 1"), "second choice"),
        (trouble("otherwise draw 1"), '"if" or "may"'),
        (trouble("when summond: draw 1"), 'Did you mean "summoned"'),
        (trouble("when summoned: draw 1"), "name a side"),
        (trouble("(" * 500 + "win" + ")" * 500), "at most 20 parts"),
        (trouble("win", "auto"), "needs a timing"),
        (trouble("__import__('os').system('x')"), "does not fit"),
        (character("X", effect="draw 1", timing="auto"), "always on"),
        (action("power +1", "move"), "needs a move"),
        (action("move foward", "move"), 'Did you mean "forward"'),
        (setting("X", effect="if attacking; draw 1", timing="equip"), "needs an attack"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_refused_with_its_place_and_a_suggestion(card, said):
    with pytest.raises(InputError) as caught:
        effect_of(card)
    assert said in str(caught.value)


def test_width_case_spacing_and_language_are_free():
    plain = effect_words(trouble("if my life<=1000; atk +1000 all my sex:female level<=2 this turn"))
    assert (
        effect_words(trouble("IF life ≦ 1,000\nＡＴＫ　＋１０００ all my this turn 性別:♀ Level <= 2;"))
        == plain
    )


def test_import_refuses_and_show_explains(cli):
    sheet = "number,name,timing,effect\nT001,見本,自分のメインフェイズ,{}"
    refused = cli("cards", "import", cli.write("c.csv", sheet.format("damge 300")), "--game", "toloveru")
    assert "row 2, column D (effect)" in refused.err and '"damage"' in refused.err
    cli("cards", "import", cli.write("c.csv", sheet.format("damage 300")), "--game", "toloveru")
    assert "Deal 300 damage to the opponent." in cli("show", "T001").out
    assert "相手に300ダメージを与える。" in cli("show", "T001", "--lang", "ja").out


def test_a_suggestion_is_made_only_for_a_slip_of_the_hand():
    for effect in ("flip", "bin", "spin", "ダイブ 1"):
        with pytest.raises(InputError) as caught:
            effect_of(trouble(effect))
        assert "does not fit" in str(caught.value) and "Did you mean" not in str(caught.value)


@pytest.mark.parametrize(
    ("japanese", "english", "timing"),
    [
        ("召喚時: ドロー 1", "when summoned: draw 1", "auto"),
        ("召喚時：１枚ドロー", "when summoned: draw 1", "auto"),
        (
            "破壊時: デッキからレベル1のキャラ1体を特殊召喚する",
            "when destroyed: summon 1 from deck level:1",
            "auto",
        ),
        ("相手 召喚時: ダメージ 100", "when enemy summoned: damage 100", "auto"),
        ("攻撃時: 相手の手札を1枚ランダムに捨てる", "when attacks: discard 1 opponent at random", "auto"),
        (
            "このキャラのATK+200 × 自分のキャラ ♀ 最大400",
            "atk +200 self per my field sex:female max 400",
            "auto",
        ),
        ("自分の「ララ」すべてのDEF+300", "def +300 all my name:ララ", "auto"),
        ("このキャラは戦闘では破壊されない", "protect from battle self", "auto"),
        (
            "コスト 捨てる 1; 相手のレベル2以下のキャラ1体を破壊する",
            "cost discard 1; destroy 1 enemy level<=2",
            "own-main",
        ),
        ("もし ライフ<=500; 勝利", "if life<=500; win", "own-main"),
        ("ライフが500以下なら300回復", "if life<=500; heal 300", "own-main"),
        (
            "コイントス。表なら 相手1体を破壊。そうでなければ 自分に500ダメージ",
            "coin; if heads; destroy 1 enemy; otherwise damage 500 me",
            "own-main",
        ),
        ("選択 回収 1; または 回復 500", "choose recover 1; or heal 500", "own-main"),
        ("見る 3; 手札に加える 1; 残りを下に戻す", "look 3; take 1; put on bottom rest", "own-main"),
        ("任意 コスト ライフ 500; ドロー 1", "may cost life 500; draw 1", "own-main"),
        ("相手1体のATK-300 次のターンまで", "atk -300 1 enemy until next turn", "own-main"),
        (
            "相手1体の効果を無効にする; エンドフェイズに このキャラを破壊",
            "negate effect 1 enemy; at end destroy self",
            "own-main",
        ),
    ],
)
def test_japanese_keywords(japanese, english, timing):
    typed, meant = (effect_words(character("X", effect=each, timing=timing)) for each in (japanese, english))
    assert Voice().word(typed) == Voice().word(meant)


@pytest.mark.parametrize(
    ("japanese", "english", "timing"),
    [
        ("移動 直進 直進; パワー+1", "move forward forward; power +1", "move"),
        ("回収 1; タイプ移動", "recover 1; type move", "move"),
        ("もし 進入:サイド; パワー+3", "if entry:side; power +3", "attack"),
        (
            "ギアが「鎧輝」なら パワー+4; そうでなければ パワー+2",
            "if gear name:鎧輝; power +4; otherwise power +2",
            "attack",
        ),
        ("勝利時: 相手のセッティング1枚を外す", "when wins: remove 1 opponent", "attack"),
        ("アタック無効; 移動 スライド", "negate; move slide", "defence"),
        ("パワー+1 × 捨て札 最大+3", "power +1 per discard max 3", "battle"),
    ],
)
def test_japanese_keywords_in_crush_gear(japanese, english, timing):
    typed, meant = (effect_words(action(each, timing)) for each in (japanese, english))
    assert Voice().word(typed) == Voice().word(meant)


@pytest.mark.parametrize("game", WITH_ENGINE)
def test_every_word_has_a_japanese_spelling_and_a_wording(game):
    vocabulary = import_module(f"deckcheck.games.{game}.notation").VOCABULARY
    parts = [*vocabulary.verbs, *vocabulary.measures, *vocabulary.happenings]
    assert [each.name for each in parts if not each.word.japanese] == ["fits"]
    assert [each.says for each in parts if not has_wording(each.says)] == []


def test_a_mistake_in_japanese_is_answered_with_japanese_words(cli):
    sheet = "番号,名前,タイミング,効果コード\nC001,見本,自動,召喚時: ダメージー 300"
    refused = cli("cards", "import", cli.write("c.csv", sheet), "--game", "toloveru", "--lang", "ja")
    assert "効果の1番目" in refused.err and "damage" not in refused.err


NAMED = (
    "number,name,level,atk,def,timing,effect\nC001,見本リト,1,0,0,,\nC002,甲,1,0,0,own-main,search 1 name:{}"
)


def test_a_change_of_script_ends_a_word_of_a_name():
    fits = [is_called([name], "リト") for name in ("結城リト", "リトさん", "リトル", "結城 りと")]
    assert fits == [True, True, False, True]


def test_a_name_that_fits_no_card_is_warned_of_at_import(cli):
    def warnings(name):
        sheet = cli.write("c.csv", NAMED.format(name))
        return cli("cards", "import", sheet, "--game", "toloveru", "--json").json["warnings"]

    assert warnings("リト") == []
    assert ['"リド"' in each for each in warnings("リド")] == [True]
    assert len(warnings("ペケ")) == 1  # only a practice card has it


def test_a_setting_that_works_by_its_columns_is_not_called_blank():
    def said(text="", **stats):
        card = replace(setting("X", **stats), text=text)
        return is_blank(card), has_unplayed_text(card)

    assert (
        said(fp=1)
        == said("ＦＰ＋１。", fp=1)
        == said("タイプをスピンに変更する。SP+1。", type="spin")
        == (False, False)
    )
    assert (said(), said("FP+1。攻撃側ならさらに+1。", fp=1)) == ((True, False), (True, True))


def test_text_without_an_effect_is_pointed_out_in_play_and_in_tune(cli, quick_bots):
    sheet = "number,name,level,atk,def,text\nC001,甲,1,0,0,すごい効果\nC002,乙,1,0,0,別の効果"
    cli("cards", "import", cli.write("c.csv", sheet), "--game", "toloveru")
    deck = cli.write("d.txt", "19 C001\n1 T901")
    played = cli("play", deck, "--allow-illegal", "--seed", 1, "--first", stdin="c\n").out
    assert "text not played" in played and "no effect code, so it plays" in played
    tuned = cli(
        "tune", deck, "--allow-illegal", "-n", 100, "--jobs", 1, "--pool", cli.write("p.txt", "3 C002")
    ).out
    assert re.search("Warning: .*stats alone.*C001.*C002", tuned)


def test_the_board_shows_a_bonus_that_depends_on_a_condition():
    scene = Crush(mine=gear("dash", effect="if type:dash; fp +1"))
    assert any("FP 3" in line for line in scene.book.picture(scene.game.view(0), 0, ["A", "B"], Voice()))
