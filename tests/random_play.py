"""Seeded random actions for any game, made from its declarations, so that a new action is tried without new code."""

from random import Random

from hardwon.core.blanks import blanks

OFTEN = {"roll": 8, "buy": 5, "award": 3, "start-session": 3, "end-session": 2, "strike": 3, "restore": 2, "amend": 3}
SELDOM = {"retire": 0.2, "set-rules": 0.4, "spending": 0.4}
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
HOMEMADE = ["Whistling", "Old Debt", "Quick Draw"]


class RandomPlay:
    """Most of what it asks for makes sense, and the rest must be refused cleanly."""

    def __init__(self, campaign, seed):
        self.campaign, self.luck = campaign, Random(seed)

    def next_action(self):
        with self.campaign._access.reading() as history:
            self.history, self.state = history, history.state
            actions = self.state.game.actions
            weights = [OFTEN.get(verb) or SELDOM.get(verb, 1) for verb in actions]
            verb = self.luck.choices(list(actions), weights)[0] if len(self.state.characters) > 1 else "add"
            return verb, self.fields(verb)

    def fields(self, verb):
        luck, action = self.luck, self.state.game.actions[verb]
        self.character = luck.choice(list(self.state.characters.values()) or [None])
        self.choices = action.choices(self.state)
        self.trait = self.some_trait()
        if verb == "amend":
            entry = self.history.timeline.entry(self.entry())
            fields = self.fields(entry.fact.verb) if entry.fact.verb in self.state.game.actions else {}
            return {"entry": entry.number, "fields": dict(luck.sample(list(fields.items()), min(len(fields), 1)))}
        if verb == "buy" and luck.random() < 0.6 and (offers := [*self.state.game.offers(self.state, self.character)]):
            open_offers = [offer for offer in offers if not any(offer.fact.check(self.state))]
            return {"character": self.character.name, "trait": luck.choice(open_offers or offers).trait}
        if verb in ("approve", "decline") and self.state.requests:
            return {"entry": luck.choice(list(self.state.requests))}
        if verb == "dismiss" and (findings := self.history.findings()):
            return {"entry": luck.choice(findings).entry}
        if verb == "restore" and (struck := [entry for entry in self.history.timeline.order if entry.struck]):
            return {"entry": luck.choice(struck).number}
        fields = self.group(blanks(action))
        if verb == "add":
            fields |= {"character": luck.choice(NAMES), "player": luck.choice(["Sam", "Kim"])}
        if luck.random() < 0.08:
            fields["before"] = self.entry()
        return fields

    def group(self, parts):
        likely = {"trait", "outcome", "level", "tn", "opening", "traits", "answers", "events", "kind"}
        odds = {blank.name: 1 if blank.required else 0.7 if blank.name in likely else 0.15 for blank in parts}
        return {blank.name: self.value(blank, blank.name) for blank in parts if self.luck.random() < odds[blank.name]}

    def value(self, blank, field):
        luck = self.luck
        if blank.shape == "group":
            return self.group(blank.parts)
        if blank.shape == "list":
            return [self.value(blank.item, field) for _ in range(luck.randint(1, 2))]
        if blank.shape == "map":
            return {self.value(blank.key, ""): self.value(blank.item, field) for _ in range(luck.randint(1, 2))}
        if field == "kind" and self.trait:
            return self.trait.kind
        if blank.role != "character" and (choices := blank.choices or self.choices.get(field)):
            return luck.choice(list(choices))
        match blank.role:
            case "character":
                return luck.choice(NAMES) if field != "character" or not self.character else self.character.name
            case "trait":
                return self.trait.name if self.trait else luck.choice(HOMEMADE)
            case "level":
                return self.level(self.trait)
            case "traits":
                return dict(self.starting_trait() for _ in range(luck.randint(1, 4)))
            case "entry":
                return self.entry()
            case "number":
                return luck.choice([1, 2, 5, 10, 40, 100, 2.5, "10/3"])
            case "whole":
                return luck.choice([-1, 1, 1, 2, 2, 3, 12, 18, 19])
            case "yes-no":
                return luck.random() < 0.6
            case "dice":
                return {}
            case "document":
                return self.house_rule(self.state.book.document)
        return luck.choice([*NAMES, *HOMEMADE])

    def entry(self):
        """Mostly a recent one."""
        latest = len(self.history)
        return self.luck.randint(1 if self.luck.random() < 0.4 else max(1, latest - 6), latest)

    def some_trait(self):
        """Mostly one of a few, so that rolls and purchases meet. None stands for a new one."""
        traits = [*self.state.book.listed.values(), *self.state.known.values()]
        favourites = [trait for trait in traits if self.state.kind(trait).rolled][-3:]
        draw = self.luck.random()
        return self.luck.choice((favourites if draw < 0.5 else traits if draw < 0.85 else []) or [None])

    def level(self, trait):
        kind = self.state.kind(trait) if trait else self.luck.choice(list(self.state.book.kinds.values()))
        return kind.label(kind.start + self.luck.randint(0, 3))

    def starting_trait(self):
        if trait := self.some_trait():
            return trait.name, {"kind": trait.kind, "level": self.level(trait)}
        return self.luck.choice(HOMEMADE), {"kind": self.luck.choice(list(self.state.book.kinds))}

    def house_rule(self, rules):
        key, value = self.luck.choice(list(rules.items()) or [("nothing", 0)])
        if isinstance(value, dict):
            return {key: self.house_rule(value) if self.luck.random() < 0.9 else None}
        if isinstance(value, list):
            return {key: value[:-1] if self.luck.random() < 0.5 else value[1:]}
        if isinstance(value, bool):
            return {key: not value}
        return {key: self.luck.choice([0, 1, value + 1, value * 2]) if isinstance(value, int) else value}
