"""The small words of the notation. Verbs, measures and happenings carry their own spellings."""

from typing import NamedTuple

from deckcheck.model import Label

ME, OPPONENT, BOTH, CHANCE = "me", "opponent", "both", "chance"
SELF, IT, ATTACKER, DEFENDER, FOE, CARD, OWN = "self", "it", "attacker", "defender", "foe", "card", "own"
NEWCOMER = "newcomer"
HAND, DECK, DISCARD, TOP, THEM, SETTINGS = "hand", "deck", "discard", "top", "them", "settings"
LYING = "lying"  # as the zone of a named card: wherever it lies
THIS_BATTLE, THIS_TURN, NEXT_TURN, FOR_GOOD = "this battle", "this turn", "until next turn", "permanently"


class Word(NamedTuple):
    """One meaning and its spellings. The first English and the first Japanese one are shown in hints."""

    meaning: str
    english: tuple[str, ...]
    japanese: tuple[str, ...]

    @property
    def label(self) -> Label:
        return Label((self.english or self.japanese)[0], (self.japanese or self.english)[0])


def word(english: str, japanese: str, meaning: str = "") -> Word:
    """Spellings are parted by `|`."""
    spellings = [tuple(filter(None, each.split("|"))) for each in (english, japanese)]
    return Word(meaning or spellings[0][0], *spellings)


PLAYERS = (word(ME, "自分"), word(OPPONENT, "相手"), word(BOTH, "両者|お互い|おたがい|双方|各プレイヤー"))
SIDES = (
    word("my", "自分", ME),
    word("enemy", "相手", OPPONENT),
    word("any", "両者|お互い|おたがい|双方|フィールド", BOTH),
)
CHARACTERS = (
    word(SELF, "このキャラ|このカード|自身"),
    word("it|its", "そのキャラ|それ"),
    word(ATTACKER, "攻撃キャラ|攻撃してきたキャラ|攻撃したキャラ"),
    word(DEFENDER, "防御キャラ|攻撃されたキャラ|攻撃目標"),
    word(FOE, "戦闘相手"),
    word(NEWCOMER, "召喚キャラ"),
)
THAT_CARD = word(CARD, "そのカード")
EACH_TARGET = word(OWN, "対象")
ZONES = (
    word("from hand", "手札から", HAND),
    word("from deck", "デッキから|山札から", DECK),
    word("from discard", "捨て札から", DISCARD),
    word("from top", "デッキの上から|山札の上から", TOP),
    word("of them", "その中から", THEM),
    word("from settings", "セッティングから", SETTINGS),
)
DURATIONS = (
    word(THIS_TURN, "このターン|ターン終了時まで"),
    word(THIS_BATTLE, "この戦闘|このアタック"),
    word(NEXT_TURN, "次のターンまで|次のターンの終わりまで"),
    word(FOR_GOOD, "以後|永続"),
)
CHOOSERS = (
    word("at random|random", "ランダム", CHANCE),
    word("by me", "自分が選ぶ|自分が選んで", ME),
    word("by opponent", "相手が選ぶ|相手が選んで", OPPONENT),
)
EXTREMES = (word("lowest", "最低|最小"), word("highest", "最高"))
COMPARISONS = (word("", "以下", "<="), word("", "以上", ">="), word("", "未満", "<"), word("", "以外", "!="))

EVERY, REST = word("all", "すべて|全て|全部"), word("rest", "残り")
UP_TO, OTHER = word("up to", "まで"), word("other", "ほかの|他の")
CURRENT = word("current", "現在の")  # a stat with its changes, where a filter would take the printed one
PER, HALF, MOST = word("per|×|*", "×"), word("half", "半分"), word("max", "最大|上限")
NOT, ONCE = word("not", "でない|ではない"), word("once", "1ターンに1回")
COST, OR = word("cost", "コストとして|コスト"), word("or", "または|あるいは")
OTHERWISE = word("otherwise|else", "そうでなければ|でなければ|それ以外")
THEN = word("", "ならば|なら|場合", "then")
# What makes a clause read as Japanese, and means nothing.
FILLERS = (
    "キャラ",
    "カード",
    "する",
    "させる",
    "枚",
    "体",
    "回",
    "を",
    "に",
    "の",
    "は",
    "が",
    "へ",
    "、",
    "'s",
)
