"""The shape of a game file. These models make its JSON Schema, and their docstrings are its help."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from hardwon.core.fields import Count, Level, Loosely, Name, Positive, Price, Text, Whole
from hardwon.core.ladder import Names, Rungs, Thresholds
from hardwon.core.rules import Rules
from hardwon.games.custom.values import DiceText, Gain, Scale, Section, Target, written_as

FORMAT = 1


class Span(Section):
    from_level: Level | None = None
    """Only from this level up."""
    up_to_level: Level | None = None
    """Only up to this level."""


class Need(Span):
    """What a purchase needs besides points. `from_level` and `up_to_level` mean the level being bought."""

    only: Names | None = None
    """Only for these traits."""
    traits: dict[Name, Level] | None = None
    """Other traits, each at this level or better. For one without levels, write 1."""
    not_above: Name | None = None
    """Another trait, which must be at least as high as the level being bought."""
    level: Count | None = None
    """The character's level from [level], or a higher one."""
    title: Name | None = None
    """This title from [title], or a later one."""
    marks: Scale | None = None
    """So many marks, which the purchase uses up."""
    on: Name | None = None
    """The trait that holds those marks, if it isn't the one being bought."""
    teacher: bool = False
    """A lesson in the trait, which the purchase uses up."""
    rest: bool = False
    """The character is resting."""
    between_sessions: bool = False
    """No session is open."""
    any: bool = False
    """One of these is enough."""


class SpecialPrice(Need):
    """A price for a buyer who meets what this table needs."""

    price: Scale
    """The price, in place of the usual one."""


Needs = Annotated[Need | list[Need], written_as(table=Need, row=list[Need])]
SpecialPrices = Annotated[SpecialPrice | list[SpecialPrice], written_as(table=SpecialPrice, row=list[SpecialPrice])]
LevelStyle = Annotated[Literal["numbers", "none"], Loosely]
Total = Annotated[Literal["earned", "spent"], Loosely]


class Marks(Section):
    """What the marks and tallies on a trait become."""

    become: Annotated[Literal["nothing", "points", "level", "roll"], Loosely] = "nothing"
    """Points, a level, an improvement roll, or nothing: they stay until a purchase needs them."""
    when: Annotated[Literal["at-once", "session-end", "development"], Loosely] = "session-end"
    """As soon as there are enough, at the end of a session, or when the GM calls for development."""
    most: Positive | None = None
    """How many marks a trait can hold. Left out it is 1, or any number if `enough` is given."""
    enough: Scale | None = None
    """How many marks it takes. Left out it is 1, or none if `tallies` is given. With 0, every trait is due."""
    tallies: dict[Name, Scale] | None = None
    """How many of each tally it takes."""
    or_tallies: dict[Name, Scale] | None = None
    """Another set of tallies that does as well."""
    price: Scale | None = None
    """Lets points buy a mark, for this much."""
    dice: DiceText | None = None
    """The dice of the improvement roll, such as "1d100". Without them the gain is certain."""
    plus: Name | None = None
    """Another trait, whose level is added to that roll."""
    must_be: Annotated[Literal["above", "at-least", "at-most", "below"], Loosely] | None = None
    """How the roll must compare with the target."""
    target: Target | None = None
    """What the roll is made against: "level" for the trait's own, or a number, which may change with the level."""
    always: Whole | None = None
    """A roll this good or better succeeds whatever the target."""
    gain: Gain = 1
    """The levels gained: a number, or dice such as "1d10"."""
    gain_otherwise: Whole = 0
    """The levels gained when the roll fails. Below 0, they are lost."""
    points: Price = 0
    """Points for each mark that becomes points, or for an improvement roll that gains nothing."""

    @property
    def raise_the_level(self) -> bool:
        return self.become in ("level", "roll")


class KindRules(Section):
    """A kind of trait, such as skills or talents."""

    traits: Annotated[Names | dict[Name, Level], written_as(row=Names, table=dict[Name, Level])] = []
    """The listed traits: their names, or a table of each name and the level it starts at, which may be "ask"."""
    families: dict[Name, Level] = {}
    """Starting levels of unlisted traits, by the whole name or by the part before its bracket."""
    levels: Annotated[LevelStyle | Rungs, written_as(text=LevelStyle, row=Rungs)] = "numbers"
    """Names of the levels, lowest first. Or "numbers", or "none" for a trait that is simply owned."""
    lowest: Whole = 0
    """The lowest numbered level."""
    start: Level | None = None
    """The level that a character has unless told otherwise. Left out, it is the lowest. With "ask" there is none."""
    cap: Level | None = None
    """The highest level."""
    everyone: bool = False
    """Every sheet shows all the listed traits."""
    rolled: bool = False
    """Rolls can be recorded for these traits."""
    price: Scale | None = None
    """The price of a step: a number, a list with one for each step, or a table that grows with the level."""
    price_varies: bool = False
    """The buyer names the price, and a player's purchase waits for the GM."""
    special_prices: SpecialPrices = []
    """Other prices for some buyers. The first one whose needs are met is paid."""
    judged: bool = False
    """A player's purchase waits for the GM."""
    needs: Needs = []
    """What a purchase needs besides points: one table, or a list of tables that must all hold."""
    marks: Marks = Marks()

    @property
    def is_sold(self) -> bool:
        return self.price is not None or self.price_varies


class TraitRules(Section):
    """How one listed trait differs from the rest of its kind."""

    cap: Level | None = None
    """Its own highest level."""
    price: Scale | None = None
    """Its own price."""
    needs: Needs = []
    """What it needs on top of what its kind needs."""


class Reward(Span):
    """What a roll gives. `from_level` and `up_to_level` mean the level of the trait that was rolled."""

    outcomes: Names | None = None
    """The outcomes that give it. Left out, it is the one that this table is named after."""
    points: Price = 0
    """Points for the character."""
    mark: bool = False
    """A mark on the trait."""
    tally: Name | None = None
    """One more for the trait's tally of this name."""
    on: Name | None = None
    """The trait that gets the mark or the tally, if it isn't the one that was rolled."""
    kinds: Names | None = None
    """Only for traits of these kinds."""
    only: Names | None = None
    """Only for these traits."""
    excepted: Names = Field([], alias="except")
    """Never for these traits."""
    per_session: Positive | None = None
    """At most so many times for a character in one session."""
    per_trait: Positive | None = None
    """At most so many times for each of a character's traits in one session."""


class Question(Section):
    ask: Text
    """The question."""
    points: Price = 1
    """Points for a yes."""


def _question(given: object) -> object:
    return {"ask": given} if isinstance(given, str) else given


Questions = dict[Name, Annotated[Question, BeforeValidator(_question, str | Question)]]


class SessionEnd(Section):
    """What the end of a session gives to those present."""

    attendance: Price = 0
    """Points for being there."""
    questions: Questions = {}
    """Questions that each character answers, by a short key."""
    group_questions: Questions = {}
    """Questions that the group answers. A yes pays everyone."""
    points_by_yeses: Annotated[list[Price], Field(min_length=1)] | None = None
    """In place of each question's own points: the points for one yes, two yeses and so on."""


class CharacterLevel(Section):
    """The character's level, which follows from its points."""

    counts: Total = "earned"
    """Which points count."""
    at: Thresholds | None = None
    """The points for level 1, level 2 and so on."""
    every: Positive | None = None
    """In place of `at`: a level for every so many points."""
    start: Count = 1
    """With `every`: the level at 0 points."""
    cap: Count | None = None
    """The highest level."""


class Titles(Section):
    """The character's title, which follows from its points."""

    counts: Total = "earned"
    """Which points count."""
    at: Annotated[dict[Name, Count], Field(min_length=1)]
    """Each title, and the points that it takes."""


class GameFile(Rules):
    """A game for Hardwon."""

    model_config = ConfigDict(title="Hardwon game")

    format: Literal[1]
    """The version of this format. Write 1."""
    name: Name
    """The game's name, in quotes."""
    creation_points: Price = 0
    """Points that a new character has to spend."""
    spending_starts: Annotated[Literal["open", "closed"], Loosely] = "open"
    """Whether a campaign begins with spending open. The GM can open or close it at any time."""
    outcomes: Annotated[Names, Field(min_length=1)] = ["success", "failure"]
    """How a roll can go, best first."""
    meters: dict[Name, Count] = {}
    """Counters that last one session, and what each starts at."""
    kinds: dict[Name, KindRules] = {}
    """The kinds of trait, in the order of the sheet."""
    traits: dict[Name, TraitRules] = {}
    """The listed traits that differ from the rest of their kind."""
    rolls: dict[Name, Reward] = {}
    """What rolls give. Each table is named after an outcome, or lists its `outcomes`."""
    session_end: SessionEnd = SessionEnd()
    level: CharacterLevel | None = None
    title: Titles | None = None
