"""A referee that knows only a replay's JSON. It imports nothing of deckcheck."""

from collections import Counter

DECK_ZONES = ("deck", "top", "them")


class Referee:
    """Follows every card, and fails on an event that the table so far does not allow."""

    def __init__(self, replay):
        self.stats = {
            card["number"] or card["name"]: card["stats"]
            for deck in replay["decks"]
            for card in deck["cards"]
        }
        self.lists = [
            Counter({card["number"]: card["count"] for card in deck["cards"]}) for deck in replay["decks"]
        ]
        self.zones = [
            {name: [] for name in ("deck", "hand", "discard", "trouble", "settings", "down")} for _ in "AB"
        ]
        self.field, self.changes, self.life, self.pose = {}, [], [3000, 3000], [None, None]
        self.owed = None  # the damage that the last battle calls for, by seat
        for event in replay["events"]:
            getattr(self, event["type"].replace("-", "_"), self.unchanged)(event)

    def unchanged(self, event):
        assert event["type"] in (
            "phase", "passed", "chose-seat", "announced", "used", "triggered", "took-effect", "chose", "coin", "die",
            "negated", "attack-spent", "survived", "penalty", "ended", "looked-at-trouble", "left-field",
        )  # fmt: skip

    def take(self, seat, zone, card):
        self.zones[seat]["deck" if zone in DECK_ZONES else zone].remove(card)

    def move(self, event, to):
        self.take(event["owner"], event["zone"], event["card"])
        self.zones[event["owner"]][to].append(event["card"])

    def set_up(self, event):
        zones = self.zones[event["seat"]]
        zones["deck"], zones["down"] = list(event["cards"]), event.get("face_down", [])
        zones["trouble"] = list(event["aside"])
        assert Counter(zones["deck"] + zones["down"] + zones["trouble"]) == self.lists[event["seat"]]

    def turn(self, event):
        self.changes = [
            each for each in self.changes if (each["last_turn"] or event["turn"]) >= event["turn"]
        ]

    def drew(self, event):
        deck = self.zones[event["seat"]]["deck"]
        for card in event["cards"]:
            assert deck.pop(0) == card
            self.zones[event["seat"]]["hand"].append(card)

    def shuffled(self, event):
        assert Counter(event["cards"]) == Counter(self.zones[event["seat"]]["deck"])
        self.zones[event["seat"]]["deck"] = list(event["cards"])

    def looked(self, event):
        assert self.zones[event["owner"]]["deck"][: len(event["cards"])] == event["cards"]

    revealed = looked

    def took(self, event):
        self.move(event, "hand")

    def discarded(self, event):
        self.move(event, "discard")

    def put_on_bottom(self, event):
        self.move(event, "deck")

    def put_on_top(self, event):
        self.take(event["owner"], event["zone"], event["card"])
        self.zones[event["owner"]]["deck"].insert(event["depth"], event["card"])

    def changed(self, event):
        self.changes.append(event)

    # ToLOVEる

    def summoned(self, event):
        self.take(event["seat"], event.get("zone", "hand"), event["character"]["card"])
        self.field[event["character"]["id"]] = event["character"]
        assert sum(each["seat"] == event["seat"] for each in self.field.values()) <= 3

    special_summoned = summoned

    def destroyed(self, event, to="discard"):
        assert self.field.pop(event["character"]["id"]) == event["character"]
        self.zones[event["owner"]][to].append(event["character"]["card"])

    tributed = sent = destroyed

    def returned(self, event):
        self.destroyed(event, "hand")

    def took_control(self, event):
        self.field[event["character"]["id"]] = event["character"] | {"seat": event["seat"]}

    def used_trouble(self, event):
        self.move(event | {"owner": event["seat"], "zone": "trouble"}, "discard")

    def healed(self, event):
        self.life[event["seat"]] += event["n"] if event["type"] == "healed" else -event["n"]
        assert self.life[event["seat"]] == event["life"]

    paid = healed

    def attacked(self, event):
        if "cell" in event:
            assert self.pose[0]["cell"] == self.pose[1]["cell"] == event["cell"]
        else:
            assert self.field[event["character"]["id"]]["seat"] == event["seat"]

    def stat(self, event, character, stat):
        used = [each for each in event["modifiers"] if (each["id"], each["rule"]) == (character["id"], stat)]
        lasting = [each for each in self.changes if each.get("character", {}).get("id") == character["id"]]
        assert {each["source"] for each in lasting if each["rule"] == stat} <= {
            each["source"] for each in used
        }
        return max(0, self.stats[character["card"]][stat] + sum(each["amount"] for each in used))

    def battle(self, event):
        if "attacker" in event:
            return self.ram(event)
        assert event["attack"] == self.stat(event, event["character"], event["stat"])
        assert event["defence"] == (event["target"] and self.stat(event, event["target"], "def"))
        margin = event["attack"] - (event["defence"] or 0)
        self.owed = {1 - event["seat"]: margin, event["seat"]: -margin}
        return None

    def damaged(self, event):
        seat = event["seat"]
        if event["kind"] in ("battle", "doki"):
            assert event["n"] + event["prevented"] == self.owed[seat]
        elif event["kind"] == "attack":
            assert event["n"] + event["prevented"] >= max(1, self.owed[seat]) and self.owed[seat] >= 0
        if "paid" in event:
            self.life[seat] = len(self.zones[seat]["settings"]) + 2 * len(self.zones[seat]["down"])
            assert event["paid"] == (event["n"] <= self.life[seat])
        self.life[seat] = max(0, self.life[seat] - event["n"])
        assert self.life[seat] == event["life"]

    # Crush Gear

    def placed(self, event):
        self.pose[event["seat"]] = event["pose"]

    def moved(self, event):
        assert event["start"] == self.pose[event["seat"]]
        for step in event["path"]:
            self.step(event["seat"], step, 0 if step["step"].startswith("rotate") else 1)
        assert self.pose[event["seat"]] == event["pose"]

    def step(self, seat, to, cells):
        assert (
            sum(abs(ord(a) - ord(b)) for a, b in zip(self.pose[seat]["cell"], to["cell"], strict=True))
            == cells
        )
        self.pose[seat] = {"cell": to["cell"], "facing": to["facing"]}

    def pushed(self, event):
        assert event["pose"]["facing"] == self.pose[event["seat"]]["facing"]
        self.step(event["seat"], event["pose"], 1)

    bounced = pushed

    def equipped(self, event):
        self.move(event | {"owner": event["seat"]}, "settings")

    def played(self, event):
        self.move(event | {"owner": event["seat"], "zone": "hand"}, "discard")

    def turned_up(self, event):
        self.take(event["seat"], "down", event["card"])
        self.zones[event["seat"]]["settings"].insert(0, event["card"])

    def lost(self, event):
        assert self.zones[event["seat"]]["settings"][0] == event["card"]
        self.move(event | {"owner": event["seat"], "zone": "settings"}, "discard")

    def ram(self, event):
        for seat, side in ((event["seat"], event["attacker"]), (1 - event["seat"], event["defender"])):
            gear = self.stats[self.zones[seat]["trouble"][0]]
            assert side["base"] == {"front": gear["fp"], "side": gear["sp"]}.get(side["side"], 0)
            assert side["power"] == max(0, side["base"] + sum(each["amount"] for each in side["modifiers"]))
        margin = event["attacker"]["power"] - event["defender"]["power"]
        self.owed = {1 - event["seat"]: margin, event["seat"]: -margin}
