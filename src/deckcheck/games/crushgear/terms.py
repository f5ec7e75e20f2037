"""The names by which the rules ask for what effects change, and tell them what happens."""

# A gear's strength in an attack
FP, SP, POWER = "fp", "sp", "power"
ADD_DAMAGE, PREVENT, PUSH, RESIST, PUSH_FURTHER = "add damage", "prevent", "push", "resist", "push further"
REDUCE = "reduce"  # any damage, where PREVENT is for an attack's

# Other rules
TYPE, ALSO_MOVE, NEGATED = "type", "also move", "negate setting"
NO_ACTION, NO_SETTING = "forbid action", "forbid setting"
NOT_EQUIPPED, LOST_TO_DAMAGE = "cannot be equipped", "lost to damage"
SAFE_FROM_PENALTY, SAFE_FROM_RING_OUT = "protect from penalty", "protect from ring-out"

# Happenings
GAME_STARTS, EQUIPPED, MOVED = "game starts", "equipped", "moved"
ATTACKS, ATTACKED, WINS, LOSES, TIES = "attacks", "attacked", "wins", "loses", "ties"
DEALS_DAMAGE, PUSHES, PUSHED, PLAYS_ACTION, PENALTY = (
    "deals damage",
    "pushes",
    "pushed",
    "plays action",
    "penalty",
)
