from deckcheck.bots import Playbook
from deckcheck.bots.crushgear.greedy import greedy
from deckcheck.bots.crushgear.planner import CrushGearPlanner

PLAYBOOK = Playbook(greedy, CrushGearPlanner)
