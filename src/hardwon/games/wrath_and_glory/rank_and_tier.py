"""Rank and Tier, which follow from the XP that a character has earned."""

from hardwon.core.actions import house_rules
from hardwon.core.journal import Journal
from hardwon.core.ladder import reached
from hardwon.core.points import Points, exact, show_points
from hardwon.games.wrath_and_glory.rules import Agent, PastAscension, WrathState


def review_rank(state: WrathState, character: Agent, out: Journal) -> None:
    """Rank rises with earned XP, and never falls."""
    ranks, held = state.rules.ranks, character.rank
    character.rank = max(held, reached(ranks.xp, character.earned))
    if character.rank <= len(ranks.titles):
        character.title = ranks.titles[character.rank - 1]
    if character.rank > held:
        rank = f"Rank {character.rank}, {character.title}"
        out.note(character, "rank", f"{rank}, with {show_points(character.earned)} {state.rules.currency} earned")
        if held:
            out.notice(f"{character.name} rises to {rank}", rise=True)


def has_earned_ascension(state: WrathState, character: Agent) -> bool:
    needed = state.rules.ascension
    return character.tier_xp >= needed.xp and character.tier < needed.highest_tier


def opened_tier(state: WrathState, character: Agent, by_package: bool = True) -> int:
    """The highest Tier that needs no earned XP: a milestone's or, in creation and by package, the campaign's."""
    creating = by_package and character.status == "creation"
    opened = max(character.milestone, state.rules.tier, character.built_for) if creating else character.milestone
    return min(opened, state.rules.ascension.highest_tier)


def can_ascend(state: WrathState, character: Agent) -> bool:
    ready = has_earned_ascension(state, character) or opened_tier(state, character) > character.tier
    return ready and character.status != "retired"


def count_toward_tier(state: WrathState, character: Agent, xp: Points, why: str, out: Journal) -> None:
    was_ready = has_earned_ascension(state, character)
    character.tier_xp = exact(character.tier_xp + xp)
    out.note(character, "tier_xp", why, xp)
    if not was_ready:
        announce_ascension(state, character, out)


def announce_ascension(state: WrathState, character: Agent, out: Journal) -> None:
    if has_earned_ascension(state, character):
        xp = f"{show_points(character.tier_xp)} {state.rules.currency}"
        out.notice(f"{character.name} has earned {xp} in Tier {character.tier}, and can ascend")


def rise(character: Agent, ascension: PastAscension, out: Journal) -> None:
    """Every Ascension restarts the Tier's count, and leaves earned XP and Rank alone."""
    tier, how = ascension.tier, ascension.words
    character.ascensions += (ascension,)
    for subject in ("tier", "ascensions"):
        out.note(character, subject, f"Ascended to Tier {tier} {how}")
    out.note(character, "tier_xp", f"Tier {tier} starts a new count", -character.tier_xp)
    out.notice(f"{character.name} ascends to Tier {tier} {how}", rise=True)
    character.tier, character.tier_xp = tier, 0


class RulesSet(house_rules.RulesSet, frozen=True, kw_only=True):
    """Lower thresholds promote at once, so that raising them again takes nothing back."""

    def apply(self, state: WrathState, out: Journal) -> None:
        were_ready = {character.id for character in state.in_play() if has_earned_ascension(state, character)}
        super().apply(state, out)
        for character in state.in_play():
            review_rank(state, character, out)
            if character.id not in were_ready:
                announce_ascension(state, character, out)
