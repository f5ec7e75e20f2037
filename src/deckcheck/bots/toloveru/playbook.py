from deckcheck.bots import Playbook
from deckcheck.bots.toloveru.greedy import greedy
from deckcheck.bots.toloveru.planner import ToLoveRuPlanner
from deckcheck.bots.toloveru.solver import ceiling

PLAYBOOK = Playbook(greedy, ToLoveRuPlanner, ceiling)
