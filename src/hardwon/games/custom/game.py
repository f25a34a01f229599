"""The game that a file describes."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from hardwon.core.action import Action
from hardwon.core.actions import rests
from hardwon.core.actions.base_game import BaseGame
from hardwon.core.actions.purchases import next_step
from hardwon.core.display import Progress
from hardwon.core.game import Offer
from hardwon.core.journal import Finding, Journal
from hardwon.core.kinds import Kind
from hardwon.core.names import fold, slug, spelling, split_bracket, tidy
from hardwon.core.points import Points, show_points
from hardwon.core.refusal import refusal
from hardwon.core.state import Party
from hardwon.core.traits import Trait
from hardwon.games.custom import bought_marks, creation, lessons, levelling, lookups, marks, rolls, session, sheet
from hardwon.games.custom.definition import GameFile
from hardwon.games.custom.improvement import marked
from hardwon.games.custom.mistakes import CheckedFile
from hardwon.games.custom.sheet import FileGameState, Hero
from hardwon.games.custom.traits import counts_on, kind_of, level_wanted, make_kind, sole_purchase

_OPTIONAL: dict[str, type[Action]] = {
    "rest": rests.Rest,
    "lesson": lessons.Lesson,
    "mark": marks.Mark,
    "tally": marks.MarkOrTally,
    "buy-mark": bought_marks.BuyMark,
    "develop": marks.Develop,
    "level-up": levelling.LevelUp,
    "add-at-level": creation.AddAtLevel,
}


def parts_of(rules: GameFile) -> frozenset[str]:
    """The optional actions and fields that these rules give a meaning to."""
    needs = lookups.every_need(rules)
    converted = [kind.marks for kind in rules.kinds.values() if kind.marks.become != "nothing"]
    used = {
        "answers": rules.session_end.questions,
        "events": rules.session_end.group_questions,
        "rest": any(need.rest for need in needs),
        "lesson": any(need.teacher for need in needs),
        "mark": converted or any(need.marks for need in needs) or any(each.mark for each in rules.rolls.values()),
        "tally": lookups.tallies(rules),
        "buy-mark": any(kind.marks.price is not None for kind in rules.kinds.values()),
        "develop": any(rule.when == "development" for rule in converted),
        **dict.fromkeys(("level-up", "add-at-level"), levelling.earned_level(rules)),
    }
    return frozenset(part for part, use in used.items() if use)


class FileGame(BaseGame[GameFile, Hero, Party]):
    """The game of one file. Its `title` is empty until `under` has seen the rules."""

    rules_type = CheckedFile
    character_type = Hero
    party_type = Party
    badges = ("level", "title")

    def __init__(self, name: str, title: str = "", parts: frozenset[str] = frozenset(), opens: bool = True) -> None:
        self.name, self.title, self.parts, self.spending_starts_open = name, title, parts, opens
        self.declarations = (
            *(creation.Added, rolls.Roll, rolls.Rolled, session.EndSession.having(parts), session.SessionEnded),
            *(rests.Rested, lessons.Taught, marks.Marked, marks.Developed, bought_marks.MarkBought),
            levelling.LevelledUp,
            *(action for part, action in _OPTIONAL.items() if part in parts),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return FileGame, (self.name,)  # `under` brings back the rest

    def under(self, rules: GameFile) -> "FileGame":
        if self.title and rules.name != self.title:
            raise refusal("invalid", f"name can't be changed by a house rule: this game stays {self.title}.")
        name = self.name or slug(rules.name) or rules.name
        return _variant(name, rules.name, parts_of(rules), rules.spending_starts == "open")

    def kinds(self, rules: GameFile) -> Iterable[Kind]:
        return [make_kind(rules, name) for name in rules.kinds]

    def listed(self, rules: GameFile) -> Iterable[Trait]:
        return [Trait.named(trait, name) for name, kind in rules.kinds.items() for trait in kind.traits]

    def recognised(self, state: FileGameState, name: str) -> Trait | None:
        kinds = state.rules.kinds
        kind = next((kind for kind in kinds if lookups.family_start(kinds[kind], name) is not None), None)
        return Trait.named(spelling(kinds[kind].families, "".join(split_bracket(tidy(name)))), kind) if kind else None

    def recognised_names(self, state: FileGameState) -> Iterable[str]:
        return [family for kind in state.rules.kinds.values() for family in kind.families]

    def unknown_trait(self, state: FileGameState, name: str) -> str | None:
        if fold(name) != "level" or not (rule := state.rules.level):
            return None
        way = " The GM can give one with Level up." if rule.counts == "earned" else ""
        return f"The level is no trait: it follows from the {state.rules.currency} {rule.counts}.{way}"

    def rolls_teach(self, rules: GameFile) -> bool:
        return bool(rules.rolls)

    def has_points(self, rules: GameFile) -> bool:
        return lookups.uses_points(rules)

    def meters(self, rules: GameFile) -> dict[str, int]:
        return dict(rules.meters)

    def earn(
        self, state: FileGameState, character: Hero, amount: Points, why: str, out: Journal, subject: str | None = None
    ) -> None:
        before = sheet.level_and_title(state.rules, character)
        super().earn(state, character, amount, why, out, subject)
        _announce(state, character, before, out)

    def pay(
        self, state: FileGameState, character: Hero, trait: Trait | None, price: Points, why: str, out: Journal
    ) -> None:
        before = sheet.level_and_title(state.rules, character)
        super().pay(state, character, trait, price, why, out)
        _announce(state, character, before, out)

    def offers(self, state: FileGameState, character: Hero) -> Iterator[Offer]:
        yield from super().offers(state, character)
        if "buy-mark" in self.parts:
            yield from bought_marks.mark_offers(state, character)

    def findings(self, state: FileGameState, character: Hero) -> Iterator[Finding]:
        yield from super().findings(state, character)
        for held, entry in character.marked_without_level.items():
            if (trait := state.trait(character, held)) and kind_of(state, trait).lacks_level(character, trait):
                yield Finding("unmet", entry, character.id, level_wanted(character, trait), trait.name)

    def also_shown(self, state: FileGameState, character: Hero) -> Iterable[str]:
        return [*character.taught, *(trait for trait, _ in character.tallies)]

    def derived(self, state: FileGameState, character: Hero) -> dict[str, Any]:
        return sheet.level_and_title(state.rules, character) | (
            {"resting": character.resting} if "rest" in self.parts else {}
        )

    def explanations(self, state: FileGameState, character: Hero) -> dict[str, str]:
        rules = state.rules
        told = {"resting": rests.LASTS}
        for name, kind in rules.kinds.items():
            for trait in kind.traits if kind.everyone else ():
                if fold(trait) not in character.levels:
                    told[fold(trait)] = f"Everyone has this {name}, at its starting level until it changes."
        for key, rule in (("level", rules.level), ("title", rules.title)):
            if rule:
                points = f"{show_points(sheet.points_counted(character, rule))} {rules.currency}"
                told[key] = f"It follows from the {points} that {character.name} has {rule.counts}."
        return told

    def progress(self, state: FileGameState, character: Hero) -> Iterator[Progress]:
        level, title, currency = state.rules.level, state.rules.title, state.rules.currency
        if level and (need := sheet.points_for_level(level, to := sheet.level_of(character, level) + 1)):
            yield Progress(f"{currency} toward level {to}", sheet.points_counted(character, level), need, "level")
        if title and (name := sheet.next_title(character, title)):
            yield Progress(f"{currency} toward {name}", sheet.points_counted(character, title), title.at[name], "title")
        yield from _toward_purchase(state, character)
        for trait in marked(state, character):
            yield from _toward_enough(state, character, trait)


@lru_cache(maxsize=256)
def _variant(name: str, title: str, parts: frozenset[str], opens: bool) -> FileGame:
    return FileGame(name, title, parts, opens)


def _announce(state: FileGameState, hero: Hero, before: dict[str, int | str | None], out: Journal) -> None:
    for key, now in sheet.level_and_title(state.rules, hero).items():
        if now != before[key]:
            reached = f"level {now}" if key == "level" else f"the title {now}"
            out.note(hero, key, f"Reached {reached}")
            out.notice(f"{hero.name} reaches {reached}", rise=True)


def _toward_purchase(state: FileGameState, hero: Hero) -> Iterator[Progress]:
    """Where points buy just one trait, such as the next level, they are a bar toward it."""
    if (trait := sole_purchase(state)) and (step := next_step(state, hero, trait)) and step.price:
        goal = state.kind(trait).words(trait.name, step.to)
        yield Progress(f"{state.rules.currency} toward {goal}", hero.balance, step.price)


def _toward_enough(state: FileGameState, hero: Hero, trait: Trait) -> Iterator[Progress]:
    kind = kind_of(state, trait)
    if kind.rules.marks.tallies or kind.rules.marks.enough is not None:
        has = counts_on(hero, trait)
        wanted = {name: count for goal in kind.goals(hero, trait) for name, count in goal.items() if count}
        for name, count in wanted.items():
            yield Progress(f"{trait.name}: {name or 'marks'}", has.get(name, 0), count, trait.name)
