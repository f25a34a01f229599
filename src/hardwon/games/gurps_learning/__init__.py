"""GURPS, learning by failure: what a character fails at earns CP that only that trait can use."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from hardwon.core.actions.base_game import BaseGame
from hardwon.core.actions.purchases import purchase_offers
from hardwon.core.display import DetailTable, HeldPoints, SheetFile, Training
from hardwon.core.game import Offer
from hardwon.core.journal import Finding
from hardwon.core.kinds import Kind
from hardwon.core.names import fold
from hardwon.core.pools import BALANCE, Pool
from hardwon.core.state import Party
from hardwon.core.traits import Trait
from hardwon.games.gurps_learning import (
    adding,
    buying,
    connections,
    cp,
    describing,
    downtime,
    learning,
    receipts,
    sheet,
    stopping,
    training,
)
from hardwon.games.gurps_learning.basic_set import basic_skills
from hardwon.games.gurps_learning.features import Advantage, Disadvantage
from hardwon.games.gurps_learning.gcs import imported, importing, settling
from hardwon.games.gurps_learning.rules import GurpsRules
from hardwon.games.gurps_learning.skills import TECHNIQUE, Path, Skill, Spell
from hardwon.games.gurps_learning.student import RESTRICTED, GurpsState, Student, restricted_pool
from hardwon.games.gurps_learning.traits import Attribute


def _read_gcs(data: bytes) -> dict[str, Any]:
    from hardwon.games.gurps_learning.gcs.reading import read  # only an import needs it, and start-up time matters

    return read(data)


class GurpsLearning(BaseGame[GurpsRules, Student, Party]):
    name = "gurps-learning"
    title = "GURPS, learning by failure"
    rules_type = GurpsRules
    character_type = Student
    party_type = Party
    trait_facts = describing.SkillFacts
    starting_trait = adding.StartingTrait
    declarations = (
        *(adding.Add, adding.Added, adding.Grant, adding.Granted, learning.Roll, learning.Rolled),
        *(cp.Award, cp.Awarded, cp.SessionEnded, buying.Buy, buying.Bought),
        *(training.Train, training.CourseStarted, stopping.StopTraining, stopping.CourseStopped),
        *(connections.Connection, connections.ConnectionSet),
        *(downtime.Downtime, downtime.TimePassed, importing.ImportSheet, imported.SheetImported),
    )
    labels = {
        "gcs_total": "GCS total",
        "points_record": "GCS Points Record",
        "queued": "Courses lined up",
        "learning": "Learning queue",
        "paused": "Paused courses",
        "fee": "Fee ($)",
        "months": "Months' savings",
        "toward": "To level",
        "banked": "Hours banked",
        "before": "Ledger's points",
        "after": "Sheet's points",
        "general": "General CP",
    }
    bookkeeping = ("point_total", "gcs_total", "points_record", "learning")
    corrected_rulings = (
        "Status, Rank and Magery have levels, and so can any other advantage.",
        "CP can't be awarded toward Magery.",
        "The Basic Set's skills are known by name, and a notice says what was assumed for any other.",
        "A course remembers the guild, tradition, introduction or book learning that it was started with.",
        "From a sheet's next import, a technique stops at its limit, and an untrained weapon is rolled as its skill.",
        "An import asks before it charges for a respelt row, or takes a sheet with an unlike name.",
    )
    hides_marks = True
    training = Training(
        "train",
        main_fields=("trait", "settlement", "intensity", "points", "queue"),
        varied=("mode", "abandon"),
        progress="course",
        course_verbs=("downtime", "stop-training", "connection"),
    )
    sheet_file = SheetFile(".gcs", importing.ImportSheet.verb, _read_gcs)

    derived = staticmethod(sheet.derived)
    figure_words = staticmethod(sheet.figure_words)
    explanations = staticmethod(sheet.explanations)
    progress = staticmethod(sheet.progress)
    recognised = staticmethod(describing.recognised)

    def kinds(self, rules: GurpsRules) -> Iterable[Kind]:
        skill, magic = rules.defaults.skill, rules.defaults.magic
        skills = Skill(rules, skill), Path(rules, magic), Spell(rules, magic)
        return Attribute(rules.defaults.attribute_level), *skills, Advantage(), Disadvantage()

    def listed(self, rules: GurpsRules) -> Iterable[Trait]:
        for name, attribute in rules.attributes.items():
            yield Trait.named(name, Attribute.name, filter(None, [attribute.full_name]), cost=attribute.cost)
        for name, skill in rules.skills.items():
            yield Trait.named(name, Skill.name, **skill.model_dump(exclude_defaults=True))
        for name, price in rules.advantages.items():
            yield Trait.named(name, Advantage.name, price=price)
        for name in rules.granted_only:
            if fold(name) not in map(fold, rules.advantages):
                yield Trait.named(name, Advantage.name)

    def recognised_names(self, state: GurpsState) -> Iterable[str]:
        if state.rules.edition < 2:
            return ()
        return *state.rules.levelled_advantages, *(skill.name for skill in basic_skills().values())

    def pools(self, state: GurpsState, character: Student) -> Iterator[HeldPoints]:
        for trait, points in character.restricted.items():
            label = f"{state.rules.currency} restricted"
            yield HeldPoints(RESTRICTED, label, points, state.held(character, trait).name)

    def paying_pools(self, character: Student, trait: Trait | None) -> Sequence[Pool]:
        return (restricted_pool(trait.id), BALANCE) if trait else (BALANCE,)

    def detail_tables(self, state: GurpsState, verb: str, details: Mapping[str, Any]) -> Iterable[DetailTable]:
        return receipts.tables(state, details)

    def also_shown(self, state: GurpsState, character: Student) -> Iterable[str]:
        studied = (course.trait.id for course in character.courses)
        return *character.own, *character.restricted, *character.banked, *studied

    def findings(self, state: GurpsState, character: Student) -> Iterator[Finding]:
        yield from super().findings(state, character)
        yield from settling.mismatches(character)

    def offers(self, state: GurpsState, character: Student) -> Iterator[Offer]:
        """Other sheets' attributes and techniques are left out, and so is Shield where it means Shield (Buckler)."""
        shadowed = {fold(alias) for trait in character.own.values() for alias in trait.aliases}
        unlisted = (name for name in state.rules.levelled_advantages if not state.trait(character, fold(name)))
        levelled = filter(None, (describing.recognised(state, name) for name in unlisted))
        for offer in purchase_offers(state, character, levelled):
            assert isinstance(offer.fact, buying.Bought)
            trait = state.held(character, offer.fact.trait)
            inborn = trait.id in state.rulebook.listed and not character.imported_at
            personal = trait.kind == Attribute.name or trait.facts.get("form") == TECHNIQUE
            held = trait.id in character.levels or trait.id in character.own
            if held or (trait.id not in shadowed and (inborn or not personal)):
                yield offer

    def quotes(
        self, state: GurpsState, character: Student, trait: str, given: Mapping[str, Any]
    ) -> Iterator[tuple[str, dict[str, Any]]]:
        return training.ways_to_learn(state, character, trait, given)


GAME = GurpsLearning()
