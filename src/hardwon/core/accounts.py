"""Accounts: the further balances that a table's house rules name."""

from hardwon.core.character import Character
from hardwon.core.names import fold, pick, slug
from hardwon.core.points import Points, show_points
from hardwon.core.pools import ACCOUNT, account_pool
from hardwon.core.refusal import Problems, lapses, refuses_new
from hardwon.core.rulebook import Rulebook
from hardwon.core.state import AnyState


def accounts_of(state: AnyState, character: Character) -> dict[str, Points]:
    return {name: character.held(account_pool(name)) for name in state.rules.accounts}


def account_meant(state: AnyState, name: str | None) -> str | None:
    """An account in the rules' own spelling."""
    return name and pick(name, state.rules.accounts, "an account of this campaign")


def missing_account(state: AnyState, name: str | None) -> Problems:
    if name is not None and fold(name) not in map(fold, state.rules.accounts):
        yield lapses("unknown", f"The rules no longer have the account {name}.")


def account_problems(state: AnyState, rulebook: Rulebook) -> Problems:
    """What speaks against the accounts of these rules, for the campaign as it stands."""
    if rulebook.rules.accounts:
        taken, empty = _taken_names(state, rulebook), AnyState(rulebook)
        for name in rulebook.rules.accounts:
            if what := taken.get(slug(name)) or (rulebook.game.recognised(empty, name) and "a trait"):
                yield refuses_new("invalid", f"An account can't be called {name}: that is {what}.")
    dropped = {fold(name): name for name in state.rules.accounts}
    for name in rulebook.rules.accounts:
        dropped.pop(fold(name), None)
    for character in state.characters.values() if dropped else ():
        for pool, held in character.pools.items():
            if pool.name == ACCOUNT and pool.owner in dropped:
                has = f"{'has' if held > 0 else 'owes'} {show_points(max(held, -held))} {dropped[pool.owner]}"
                yield lapses("invalid", f"{character.name} {has}, so that account must stay.")


def _taken_names(state: AnyState, rulebook: Rulebook) -> dict[str, str]:
    game, empty = rulebook.game, AnyState(rulebook)
    figures = [*game.derived(empty, empty.new_character("", "")), *game.badges, *game.meters(rulebook.rules)]
    figures += game.party_derived(empty)
    figures += [*map(game.label, figures), "balance", "earned", "spent"]
    traits = (*rulebook.listed.values(), *state.known.values())
    return {
        **dict.fromkeys(map(slug, figures), "a number on the sheet"),
        **{slug(name): "a trait" for trait in traits for name in (trait.name, *trait.aliases)},
        slug(rulebook.rules.currency): "what points are called",
    }
