"""The names by which the rules ask for what effects change, and tell them what happens."""

ATK, DEF, DOKI2 = "atk", "def", "doki2"
PAY_LIFE = "life"
CONTROL, GIVE, GAINS_DOKI2 = "control", "give", "gains doki2"

# Of a character
NO_ATTACK, NO_DOKI, NO_DIRECT, NO_TRIBUTE = "forbid", "forbid doki", "forbid direct", "forbid tribute"
EXTRA_ATTACK, DIRECT_ATTACK, MUST_ATTACK = "extra attack", "direct attack", "must attack"
NO_EFFECT = "forbid effect"
DOUBLE_TRIBUTE, NEGATED, COUNT_AS = "double tribute", "negate effect", "count as"
SAFE_IN_BATTLE, SAFE_FROM_EFFECTS = "protect from battle", "protect from effects"
NOT_ATTACKED, NOT_TARGETED = "protect from attacks", "protect from targeting"

# Of a card in hand
FEWER_TRIBUTES = "fewer tributes"

# Of a player
NO_SUMMON, NO_SPECIAL_SUMMON, NO_TROUBLE = "forbid summon", "forbid special summon", "forbid trouble"
NO_DRAW = "skip draw"
NO_BATTLE, EXTRA_SUMMON, PREVENT, HALVE = "skip battle", "extra summon", "prevent", "halve"
BY_BATTLE, BY_DOKI, BY_EFFECT = "battle", "doki", "effect"  # kinds of damage

CHANGE_SUMMONS = (DOUBLE_TRIBUTE, NO_TRIBUTE, FEWER_TRIBUTES, NO_SUMMON, EXTRA_SUMMON)
CHANGE_ATTACKS = (NO_DOKI, NO_DIRECT, DIRECT_ATTACK, MUST_ATTACK, NOT_ATTACKED, NO_BATTLE, EXTRA_ATTACK)
CHANGE_RESULTS = (SAFE_IN_BATTLE, PREVENT, HALVE)

# Happenings
SUMMONED, NORMAL_SUMMONED = "summoned", "normal summoned"
TRIBUTE_SUMMONED, SPECIAL_SUMMONED = "tribute summoned", "special summoned"
DESTROYED, DESTROYED_IN_BATTLE, DESTROYED_BY_EFFECT = (
    "destroyed",
    "destroyed in battle",
    "destroyed by effect",
)
TRIBUTED, LEAVES, GOES_TO_DISCARD = "tributed", "leaves", "goes to discard"
ATTACKS, ATTACKS_DIRECTLY, DOKI_ATTACKS = "attacks", "attacks directly", "doki attacks"
ATTACKED, BATTLES, WINS = "attacked", "battles", "wins"
DEALS_DAMAGE, DEALS_DIRECT_DAMAGE, DEALS_DOKI_DAMAGE = (
    "deals damage",
    "deals direct damage",
    "deals doki damage",
)
HEALS, USES_TROUBLE = "heals", "uses trouble"
