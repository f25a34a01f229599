"""Whether a campaign is one person's game, in which no page speaks of other people."""

from hardwon.core.names import fold
from hardwon.core.state import AnyState
from hardwon.ledger.access import Access
from hardwon.ledger.views.screens.roster import few_in_play
from hardwon.store import tokens


def is_solo(access: Access, state: AnyState) -> bool:
    """Without a GM, one player has every character. With one, there is a single character and it has no player."""
    party = few_in_play(state) or []
    players = {fold(each.player or "") for each in party}
    one_player = state.rules.gm_less and party and len(players - {""}) <= 1
    if not (one_player or (len(party) == 1 and players == {""})):
        return False
    with access.ledger.database.reading() as connection:
        invited = {fold(row.person or "") for row in tokens.of_campaign(connection, access.campaign) if not row.founder}
    return not invited or invited == players  # which is that one player's link for their own phone
