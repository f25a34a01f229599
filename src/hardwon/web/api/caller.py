"""What a client needs to find its feet: its campaigns, who it is there, and what it may do."""

from typing import Any

from fastapi import APIRouter, Request

from hardwon.core.action import Choices, actions_of, find_action
from hardwon.core.actions.sessions import EndSession, Prompt
from hardwon.core.field_specs import summary
from hardwon.core.refusal import refusal
from hardwon.ledger.recording import may_do
from hardwon.ledger.results import Result
from hardwon.store.rows import CampaignRow
from hardwon.web.api import CAMPAIGN
from hardwon.web.api.acting import Acting
from hardwon.web.auth import Anyone, ledger_of
from hardwon.web.schemas import action_schema

router = APIRouter(tags=["The caller"])


class CampaignView(Result):
    id: str
    name: str
    game: str


class Me(Result):
    name: str | None
    """Null for the ledger's owner."""
    gm: bool
    """Whether this person has the GM's rights, as everyone does at a table without a GM."""
    characters: list[str]
    """Those that this person plays."""
    campaign: CampaignView
    game_title: str
    currency: str
    """What the game calls its points."""
    latest_entry: int
    """Where to start the feed, so as to miss nothing from now on."""


class ActionView(Result):
    action: str
    help: str
    preview_only: bool
    body: dict[str, Any]
    """The JSON Schema of the request."""
    choices: Choices
    """What the rules in force offer for some fields: each value, and its label."""


@router.get("/campaigns")
def campaigns(request: Request, visitor: Anyone) -> list[CampaignView]:
    """The campaigns that the token opens: one, unless it is the owner's."""
    return [_view(campaign) for campaign in visitor.campaigns(ledger_of(request))]


@router.get(CAMPAIGN + "/me")
def me(access: Acting) -> Me:
    """Who the caller is in this campaign."""
    person = access.person
    with access.reading() as history:
        state = history.state
        return Me(
            name=person.name,
            gm=person.is_gm(state),
            characters=[each.name for each in state.in_play() if each.player and person.is_called(each.player)],
            campaign=_view(access.campaign),
            game_title=state.game.title,
            currency=state.rules.currency,
            latest_entry=len(history),
        )


@router.get(CAMPAIGN + "/actions")
def actions(access: Acting) -> list[ActionView]:
    """The actions that the caller may use under this campaign's rules, with the fields of each."""
    with access.reading() as history:
        state = history.state
        return [
            ActionView(
                action=verb,
                help=summary(action),
                preview_only=not may_do(action, state, access.person),
                body=action_schema(state.game, verb),
                choices=action.choices(state),
            )
            for verb, action in actions_of(state.game).items()
            if may_do(action, state, access.person, previewing=True)
        ]


@router.get(CAMPAIGN + "/prompts")
def prompts(access: Acting) -> list[Prompt]:
    """What a guided session end asks, in the rulebook's order. Each answer is a field of `end-session`."""
    with access.reading() as history:
        action = find_action(history.state.game, EndSession.verb)
        assert issubclass(action, EndSession)
        if not may_do(action, history.state, access.person):
            raise refusal("not-allowed", "Only the GM may end a session.")
        return action.prompts(history.state)


def _view(campaign: CampaignRow) -> CampaignView:
    return CampaignView(id=campaign.id, name=campaign.name, game=campaign.game)
