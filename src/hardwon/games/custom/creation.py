"""A new character's points, and a veteran's standing."""

from hardwon.core.actions import roster
from hardwon.core.journal import Journal
from hardwon.core.points import exact
from hardwon.core.posting import post
from hardwon.games.custom.sheet import FileGameState, Hero


class Added(roster.Added, frozen=True, kw_only=True):
    def create(self, state: FileGameState, character: Hero, out: Journal) -> None:
        if points := state.rules.creation_points:
            post(character, points, "A new character", out)

    def apply(self, state: FileGameState, out: Journal) -> None:
        super().apply(state, out)
        hero, rules = state.characters[self.character], state.rules
        # Where earned points make the level, "she has 6,500 XP" must not bring her in at the first.
        if (
            hero.veteran
            and not hero.earned
            and any(rule and rule.counts == "earned" for rule in (rules.level, rules.title))
        ):
            hero.earned = max(0, exact(hero.balance + hero.spent - rules.creation_points))
            out.note(hero, None, "Earned before joining, going by the opening balance", hero.earned, "earned")
