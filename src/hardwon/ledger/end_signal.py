"""Which sessions' players are being asked for their part in the end.

Asking changes no sheet, so it is a setting and not an entry. A session is known by the entry that started it.
"""

from hardwon.ledger.access import Access
from hardwon.ledger.admin import settings

SETTING = "sessions-ending"


def asked(access: Access) -> frozenset[int]:
    """The starts of the sessions whose players are asked. Some may have ended since."""
    return frozenset(settings.get(access.ledger, SETTING, access.campaign) or ())


def set_asked(access: Access, start: int, is_asked: bool) -> None:
    access.only_gm("end a session")
    with access.reading() as history:
        still_open = {session.start for session in history.state.open.values()}
        before = asked(access)
        after = (before | {start} if is_asked else before - {start}) & still_open
        if after != before:
            settings.put(access.ledger, SETTING, sorted(after) or None, access.campaign)
