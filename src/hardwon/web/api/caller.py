"""What a client asks first: its campaigns, who it is there, and what it may do."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request

from hardwon.core.action import Action, Choices
from hardwon.core.actions.session_end import Prompt
from hardwon.core.field_specs import FieldSpec, Shape
from hardwon.core.names import label_of
from hardwon.ledger import guided_end
from hardwon.ledger.open_ledger import CampaignRef
from hardwon.ledger.results import Result, plain
from hardwon.ledger.views import catalog, declarations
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
    accounts: list[str]
    """The further balances that each sheet has."""
    quote_action: str | None
    """The action that `GET quote` prices, in a game that has one."""
    latest_entry: int
    """Where to start the feed, so as to miss nothing from now on."""


class FieldView(Result):
    """For drawing a form. A `list` or `map` holds `item`s, a map's keys are `key`s, and a `group` has `parts`."""

    name: str
    label: str
    help: str
    required: bool
    default: Any
    shape: Shape
    role: str
    """What a value stands for, such as `character`, `trait`, `entry`, `text`, `number`, `whole` or `yes-no`."""
    choices: list[Any]
    """Fixed ones. The action's `choices` has those that depend on the rules."""
    key: "FieldView | None"
    item: "FieldView | None"
    parts: "list[FieldView]"
    rare: bool
    """A form folds it away."""
    gm_only: bool
    """A player's form leaves it out."""


class ActionView(Result):
    action: str
    title: str
    group: str
    """Its heading in a menu."""
    help: str
    reviewed: bool
    """Whether to show its preview, and have that confirmed, before it is recorded."""
    useful: bool
    """False where the rules in force give it no point, as a roll that can earn nothing. Leave it out of menus."""
    preview_only: bool
    needs_session: bool
    """Whether it takes `session`."""
    askable: bool
    """Whether a player may ask the GM for it, with `ask`."""
    ask_only: bool
    """The caller can't record it, and can ask for it."""
    fields: list[FieldView]
    trait_facts: list[str]
    """The fields that only describe a trait which is new to the campaign."""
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
    about = declarations.overview(access)
    return Me(
        name=access.person.name,
        gm=about.is_gm,
        characters=list(about.own.values()),
        campaign=_view(access.campaign),
        game_title=about.game_title,
        currency=about.currency,
        accounts=about.accounts,
        quote_action=catalog.game_of(access).quote_verb,
        latest_entry=about.latest_entry,
    )


@router.get(CAMPAIGN + "/actions")
def actions(
    access: Acting, askable: Annotated[bool, Query(description="Also those that the caller can only ask for.")] = False
) -> list[ActionView]:
    """The actions that the caller may use under this campaign's rules, with the fields of each."""
    game, own = catalog.game_of(access), {spec.verb: spec for spec in declarations.actions(access)}
    asked = declarations.only_to_ask_for(access) if askable else []
    return [
        ActionView(
            action=spec.verb,
            title=spec.title,
            group=spec.group,
            help=spec.help,
            reviewed=spec.reviewed,
            useful=spec.useful,
            preview_only=spec.preview_only and spec.verb in own,
            needs_session=spec.needs_session,
            askable=spec.askable,
            ask_only=spec.askable and spec.preview_only,
            fields=[_field(each, spec.declaration) for each in spec.fields],
            trait_facts=list(spec.trait_facts),
            body=action_schema(game, spec.verb),
            choices=spec.choices,
        )
        for spec in (*own.values(), *(each for each in asked if each.verb not in own))
    ]


@router.get(CAMPAIGN + "/prompts")
def prompts(
    access: Acting, table: Annotated[str | None, Query(description="Whose end, where several tables play.")] = None
) -> list[Prompt]:
    """What a guided session end asks, in the rulebook's order. Each answer is a field of `end-session`."""
    return guided_end.prompts(access, table)


def _field(spec: FieldSpec, action: type[Action] = Action) -> FieldView:
    inner = {
        "key": spec.key and _field(spec.key),
        "item": spec.item and _field(spec.item),
        "parts": [*map(_field, spec.parts)],
        "rare": spec.name in action.rare_fields,
        "gm_only": spec.name in action.gm_fields,
    }
    return FieldView.model_validate(
        {**vars(spec), "label": label_of(spec.name), "default": plain(spec.default), **inner}
    )


def _view(campaign: CampaignRef) -> CampaignView:
    return CampaignView(id=campaign.id, name=campaign.name, game=campaign.game)
