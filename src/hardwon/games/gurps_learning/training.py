"""Starting a course, or lining it up."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from hardwon.core.action import Choices, TraitAction
from hardwon.core.fact import CharacterFact, Fact, no_such_trait
from hardwon.core.fields import Amount, Count, Positive, Price
from hardwon.core.journal import Journal
from hardwon.core.names import slug
from hardwon.core.points import Points
from hardwon.core.refusal import Problems, lapses, refuses_new
from hardwon.core.traits import Trait, TraitRef
from hardwon.core.wording import Wording
from hardwon.games.gurps_learning.connections import BOOK_LEARNING, GUILD, INTRODUCTION, TRADITION, remember
from hardwon.games.gurps_learning.describing import saying_what_is_assumed
from hardwon.games.gurps_learning.rules import Intensity, Mode, Settlement
from hardwon.games.gurps_learning.skills import SKILLS
from hardwon.games.gurps_learning.stopping import interrupt
from hardwon.games.gurps_learning.student import Course, GurpsState, Student, adopt_trait
from hardwon.games.gurps_learning.teaching import MODES, CourseTerms
from hardwon.games.gurps_learning.traits import granted_only_problems
from hardwon.games.gurps_learning.wording import counted

LONGEST_COURSE, MOST_QUEUED = 1_000, 20


class Train(TraitAction):
    """Start a course in a skill, Path or spell. Downtime moves it on."""

    verb = "train"
    label = "Start a course"
    askable = reviewed = True
    example = "train Aldo Diplomacy --intensity half"
    positional = ("character", "trait")
    players_may_preview = True
    rare_fields = ("price_factor", "fee", "teacher_level", "member", "introduced", "book_learning", "abandon")

    mode: Mode | None = None
    """How it is taught. By default, private."""
    settlement: Settlement | None = None
    """It decides who teaches. By default, a town."""
    intensity: Intensity | None = None
    """How much of the week it takes. By default, full."""
    points: Annotated[Positive, Field(le=LONGEST_COURSE)] = 1
    """How many points to train."""
    price_factor: Amount = 1
    """What the fee is multiplied by, from 1 to 3."""
    fee: Price | None = None
    """The teacher's own fee for the whole course, in dollars, in place of the usual one."""
    teacher_level: Count | None = None
    """The level of a particular teacher, in place of the settlement's best."""
    member: bool = False
    """The character belongs to the guild or tradition. It is remembered, as are the next two."""
    introduced: bool = False
    """Someone has vouched for the character to a criminal teacher."""
    book_learning: bool = False
    """The character can learn from a grimoire."""
    abandon: bool = False
    """Drop the hours of the course that is running, instead of pausing it."""
    queue: bool = False
    """Line it up after the character's other courses, instead of starting now."""

    @model_validator(mode="after")
    def _fields_agree(self) -> Self:
        if self.queue and self.abandon:
            raise ValueError("A course that is lined up leaves the running one alone. Choose Queue or Abandon")
        if self.fee is not None and self.price_factor != 1:
            raise ValueError("Give the teacher's own fee or a price factor, not both")
        return self

    @classmethod
    def choices(cls, state: GurpsState) -> Choices:
        return {"kind": {kind: kind.capitalize() for kind in SKILLS}}

    def decide(self, state: GurpsState) -> Fact:
        return self.record(state, trait=state.ref(self.find_trait(state)))


class CourseStarted(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "train"
    trait: TraitRef
    mode: str | None = None
    settlement: str | None = None
    intensity: str | None = None
    points: int = 1
    price_factor: Points = 1
    teacher_level: int | None = None
    member: bool = False
    introduced: bool = False
    book_learning: bool = False
    abandon: bool = False
    fee: Points | None = None
    queue: bool = False

    @property
    def claimed(self) -> list[str]:
        """The connections that the course says the character has."""
        claims = {GUILD: self.member, TRADITION: self.member}
        claims |= {INTRODUCTION: self.introduced, BOOK_LEARNING: self.book_learning}
        return [connection for connection, claim in claims.items() if claim]

    @property
    def way(self) -> tuple[str, str]:
        """The mode and the intensity. An apprenticeship is on the job, so either implies the other."""
        mode = self.mode or ("apprenticeship" if self.intensity == "on-the-job" else "private")
        return mode, self.intensity or ("on-the-job" if mode == "apprenticeship" else "full")

    def studied(self, state: GurpsState) -> Trait | None:
        """The trait as the course describes it, which may tell an M level that the sheet lacks."""
        held = state.trait(state.characters[self.character], self.trait)
        return self.trait if isinstance(self.trait, Trait) and held and held.kind == self.trait.kind else held

    def terms(self, state: GurpsState) -> CourseTerms:
        student, trait = state.characters[self.character], self.studied(state)
        assert trait
        starts_over = self.abandon and student.course and student.course.trait.id == trait.id
        ahead = sum(each.points for each in student.courses if self.queue and each.trait.id == trait.id)
        return CourseTerms(
            state,
            student,
            Course(trait, *self.way, self.points),
            banked=0 if starts_over or ahead else student.banked.get(trait.id, 0),
            settlement=self.settlement or state.rules.training.settlement,
            teacher_level=self.teacher_level,
            price_factor=self.price_factor,
            connections=(*student.connections, *self.claimed),
            fee=self.fee,
            ahead=ahead,
        )

    def check(self, state: GurpsState) -> Problems:
        student, highest = state.characters[self.character], state.rules.training.highest_price_factor
        yield from student.retirement()
        if not 1 <= self.price_factor <= highest:
            yield refuses_new("invalid", f"Price factor must be from 1 to {highest}.")
        if self.queue and len(student.queued) >= MOST_QUEUED:
            yield refuses_new("invalid", f"{student.name} has {MOST_QUEUED} courses lined up, which is the limit.")
        if not (trait := self.studied(state)):
            yield no_such_trait(self.trait)
        elif forbidden := next(iter(granted_only_problems(state, trait)), None):
            yield lapses(forbidden.code, forbidden.message)
        elif trait.kind not in SKILLS:
            yield lapses("forbidden", f"Only skills, Paths and spells are trained. Buy {trait.name} with CP.")
        else:
            yield from self.terms(state).problems()

    def apply(self, state: GurpsState, out: Journal) -> None:
        terms = self.terms(state)
        with saying_what_is_assumed(state, [self.trait], out):
            self._enrol(terms, out)
        if state.rules.edition < 2:
            return
        for connection in terms.needed_connections:
            if connection in self.claimed and connection not in terms.student.connections:
                remember(terms.student, connection, None, out)

    def _enrol(self, terms: CourseTerms, out: Journal) -> None:
        student, course, quote = terms.student, terms.course, terms.quote()
        adopt_trait(terms.state, student, course.trait)
        if waits := self.queue and student.course is not None:
            student.queued += (course,)
        else:
            if student.course and (self.abandon or student.course.trait.id != course.trait.id):
                interrupt(student, student.course, self.abandon, out)
            student.course = course
        cost = f"${float(quote['fee']):,.2f}".removesuffix(".00") if quote["fee"] else quote["paid_in"] or "nothing"
        told = f"{counted(quote['hours'], 'hour')} over {quote['calendar']}, for {cost}"
        verb = "lines up" if waits else "resumes training" if terms.banked else "starts training"
        out.notice(f"{student.name} {verb} {course.trait.name}: {told}")
        for subject in (course.trait.id, "queued" if waits else "course"):
            out.note(student, subject, f"Course in {course.trait.name} ({course.mode}): {terms}")

    def details(self, state: GurpsState) -> dict[str, Any]:
        return self.terms(state).quote()

    def tell(self, words: Wording) -> str:
        mode, intensity = self.way
        how = f"{mode}, half time" if intensity == "half" else mode
        verb = "lines up" if self.queue else "trains"
        return f"{words.who(self.character)} {verb} {words.trait(self.trait)} for {counted(self.points)} ({how})"


def ways_to_learn(
    state: GurpsState, student: Student, name: str, given: Mapping[str, Any]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each mode that teaches this kind of trait, unless `given` has chosen one."""
    if "mode" in given:
        yield str(given["mode"]).capitalize(), {}
        return
    trait = state.resolve(student, name, str(given["kind"]) if "kind" in given else None)
    on_the_job = slug(str(given.get("intensity"))) == "on-the-job"
    for mode in MODES.get(trait.kind, ("private",)):
        fits = "intensity" not in given or (mode == "apprenticeship") == on_the_job
        yield mode.capitalize(), {"mode": mode} if fits else {"mode": mode, "intensity": None}
