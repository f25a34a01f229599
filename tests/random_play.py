"""Seeded random actions for any game, made from its declarations, so that a new action is tried without new code."""

from random import Random

from hardwon.core.action import actions_of
from hardwon.core.field_specs import field_specs

OFTEN = {"roll": 8, "buy": 5, "award": 3, "start-session": 3, "end-session": 2, "strike": 3, "restore": 2, "amend": 3}
SELDOM = {"retire": 0.2, "set-rules": 0.4, "spending": 0.4}
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
TABLES = ["main", "North", "South"]
ACCOUNTS = ["Gold", "Downtime"]
HOMEMADE = ["Whistling", "Old Debt", "Quick Draw"]


class RandomPlay:
    """Most of what it asks for makes sense, and the rest must be refused cleanly."""

    def __init__(self, campaign, seed, tables=False):
        self.campaign, self.rng, self.tables = campaign, Random(seed), tables

    def next_action(self):
        with self.campaign._access.reading() as history:
            self.history, self.state = history, history.state
            actions = actions_of(self.state.game)
            weights = [OFTEN.get(verb) or SELDOM.get(verb, 1) for verb in actions]
            is_peopled = len(self.state.characters) > (3 if self.tables else 1)
            verb = self.rng.choices(list(actions), weights)[0] if is_peopled else "add"
            return verb, self.fields(verb)

    def fields(self, verb):
        rng, action = self.rng, actions_of(self.state.game)[verb]
        self.character = rng.choice(list(self.state.characters.values()) or [None])
        self.choices = action.choices(self.state)
        self.trait = self.some_trait()
        if verb == "amend":
            entry = self.history.timeline.entry(self.entry())
            fields = self.fields(entry.fact.verb) if entry.fact.verb in actions_of(self.state.game) else {}
            return {"entry": entry.number, "fields": dict(rng.sample(list(fields.items()), min(len(fields), 1)))}
        if verb == "buy" and rng.random() < 0.6 and (offers := [*self.state.game.offers(self.state, self.character)]):
            open_offers = [offer for offer in offers if not any(offer.fact.check(self.state))]
            return {"character": self.character.name, "trait": rng.choice(open_offers or offers).trait}
        if verb == "ask":
            asked = rng.choice(list(self.choices["action"]))
            return {"action": asked, "fields": self.fields(asked)}
        if verb in ("approve", "decline", "withdraw") and self.state.requests:
            return {"entry": rng.choice(list(self.state.requests))}
        if verb == "dismiss" and (findings := self.history.findings()):
            return {"entry": rng.choice(findings).entry}
        if verb == "restore" and (struck := [entry for entry in self.history.timeline.order if entry.struck]):
            return {"entry": rng.choice(struck).number}
        fields = self.group(field_specs(action))
        if verb == "add":
            fields |= {"character": rng.choice(NAMES), "player": rng.choice(["Sam", "Kim"])}
        if verb == "start-session" and "table" in fields:
            free = [each.name for each in self.state.in_play() if each.table is None]
            fields["present"] = rng.sample(free, min(len(free), rng.randint(1, 2)))
        if rng.random() < 0.08:
            fields["before"] = self.entry()
        elif self.state.game.facts[verb].needs_session and self.character and rng.random() < 0.3:
            fields["session"] = self.character.last_session
        return fields

    def group(self, parts):
        likely = {"trait", "outcome", "level", "tn", "opening", "traits", "answers", "events", "kind"}
        odds = {spec.name: 1 if spec.required else 0.7 if spec.name in likely else 0.15 for spec in parts}
        odds |= {"table": 0.6 * self.tables, "account": 0.3 * bool(self.state.rules.accounts), "roll": 0.7}
        return {spec.name: self.value(spec, spec.name) for spec in parts if self.rng.random() < odds[spec.name]}

    def value(self, spec, field):
        rng = self.rng
        if spec.shape == "group":
            return self.group(spec.parts)
        if spec.shape == "list":
            return [self.value(spec.item, field) for _ in range(rng.randint(1, 2))]
        if spec.shape == "map":
            return {self.value(spec.key, ""): self.value(spec.item, field) for _ in range(rng.randint(1, 2))}
        if field == "kind" and self.trait:
            return self.trait.kind
        if spec.role != "character" and (choices := spec.choices or self.choices.get(field)):
            return rng.choice(list(choices))
        match spec.role:
            case "character":
                return rng.choice(NAMES) if field != "character" or not self.character else self.character.name
            case "trait":
                return self.trait.name if self.trait else rng.choice(HOMEMADE)
            case "level":
                return self.level(self.trait)
            case "traits":
                return dict(self.starting_trait() for _ in range(rng.randint(1, 4)))
            case "table":
                return rng.choice(TABLES)
            case "account":
                return rng.choice(ACCOUNTS)
            case "date":
                return f"2026-03-{rng.randint(10, 28)}"
            case "entry":
                return self.entry()
            case "number":
                return rng.choice([1, 2, 5, 10, 40, 100, 2.5, "10/3"])
            case "whole":
                return rng.choice([-1, 1, 1, 2, 2, 3, 12, 18, 19])
            case "yes-no":
                return rng.random() < 0.6
            case "dice":
                return {}
            case "document":
                return self.house_rule(self.state.rulebook.document)
        return rng.choice([*NAMES, *HOMEMADE])

    def entry(self):
        """Mostly a recent one."""
        latest = len(self.history)
        return self.rng.randint(1 if self.rng.random() < 0.4 else max(1, latest - 6), latest)

    def some_trait(self):
        """Mostly one of a few, so that rolls and purchases meet. None stands for a new one."""
        traits = [*self.state.rulebook.listed.values(), *self.state.known.values()]
        favourites = [trait for trait in traits if self.state.kind(trait).rolled][-3:]
        draw = self.rng.random()
        return self.rng.choice((favourites if draw < 0.5 else traits if draw < 0.85 else []) or [None])

    def level(self, trait):
        kind = self.state.kind(trait) if trait else self.rng.choice(list(self.state.rulebook.kinds.values()))
        return kind.label(kind.start + self.rng.randint(0, 3))

    def starting_trait(self):
        if trait := self.some_trait():
            return trait.name, {"kind": trait.kind, "level": self.level(trait)}
        return self.rng.choice(HOMEMADE), {"kind": self.rng.choice(list(self.state.rulebook.kinds))}

    def house_rule(self, rules):
        key, value = self.rng.choice(list(rules.items()) or [("nothing", 0)])
        if isinstance(value, dict):
            return {key: self.house_rule(value) if self.rng.random() < 0.9 else None}
        if isinstance(value, list):
            return {key: value[:-1] if self.rng.random() < 0.5 else value[1:]}
        if isinstance(value, bool):
            return {key: not value}
        return {key: self.rng.choice([0, 1, value + 1, value * 2]) if isinstance(value, int) else value}
