"""Whether a campaign is one person's game, in which no page speaks of other people."""

from itertools import islice

from hardwon.core.names import fold
from hardwon.core.state import AnyState
from hardwon.ledger.access import Access
from hardwon.store import tokens

MOST_CHARACTERS = 10


def is_solo(access: Access, state: AnyState) -> bool:
    """Without a GM, one player has every character. With one, there is a single character and it has no player."""
    in_play = (each for each in state.characters.values() if each.status != "retired")
    party = list(islice(in_play, MOST_CHARACTERS + 1))
    players = {fold(each.player or "") for each in party}
    if state.rules.gm_less:
        could_be = 0 < len(party) <= MOST_CHARACTERS and len(players - {""}) <= 1
    else:
        could_be = len(party) == 1 and players == {""}
    if not could_be:
        return False
    with access.ledger.database.reading() as connection:
        invited = {fold(row.person or "") for row in tokens.of_campaign(connection, access.campaign) if not row.founder}
    return not invited or invited == players  # which is that one player's link for their own phone
