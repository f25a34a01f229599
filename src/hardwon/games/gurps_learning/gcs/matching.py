"""Which of the ledger's traits each row of a sheet stands for."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import islice

from hardwon.core.names import fold, unknown
from hardwon.core.refusal import Problem, refuses_new
from hardwon.core.traits import Trait
from hardwon.games.gurps_learning.basic_set import without_specialization, without_tech_level
from hardwon.games.gurps_learning.features import FEATURES
from hardwon.games.gurps_learning.gcs.rows import Row
from hardwon.games.gurps_learning.learning import learning_queue
from hardwon.games.gurps_learning.student import GurpsState, Student
from hardwon.games.gurps_learning.traits import Attribute, granted_only

ALIKE, RESPELT = 0.7, 0.8  # shares of two names' letters
FEW, NEARLY_ALL = 3, 0.9  # traits that a first sheet may lack, and the share of a later one's rows that match
MOST_COMPARED = 50  # rows with traits, for suggestions


class Matching:
    """Rows go by their place in the sheet. Each is paired with one trait at most, and each trait with one row."""

    def __init__(
        self, state: GurpsState, student: Student, rows: Sequence[Row], matches: Mapping[str, str | None]
    ) -> None:
        self.state, self.student, self.rows = state, student, rows
        queue = (trait.id for trait in learning_queue(state, student))
        held = (*student.levels, *state.game.also_shown(state, student), *queue)
        self.unpaired = {trait: state.held(student, trait) for trait in held}
        self.paired: dict[int, Trait] = {}
        self.problems: list[Problem] = []
        self._said_to_be_new: set[int] = set()
        for row, trait in matches.items():
            self._match_by_hand(row, trait)
        self.matched_by_hand = set(self.paired)
        self._pair_by_id(fold)
        self._pair_by_id(lambda name: granted_only(state, name))  # renaming a row is no way to Magery
        # Of two rows with one name, the unchanged one is the surer match.
        self._pair(lambda row: [(fold(row.name), row.points)], self._names_and_points)
        self._pair(lambda row: [fold(row.name)], self._names)
        self._pair(
            lambda row: map(fold, row.other_names()) if row.kind == Attribute.name else [],
            lambda trait: (trait.id, *map(fold, trait.aliases)),
        )
        self.respelt: dict[int, Trait] = {}
        if state.rules.edition >= 2:
            self._set_aside_respelt()

    def labels(self) -> list[str]:
        """The rows' names, with the repeats numbered."""
        seen: Counter[str] = Counter()
        labels = []
        for row in self.rows:
            seen[key := fold(row.name)] += 1
            labels.append(numbered(row.name, seen[key]))
        return labels

    def _match_by_hand(self, row_name: str, trait_name: str | None) -> None:
        labels, wanted = self.labels(), fold(trait_name or "")
        place = {fold(label): at for at, label in enumerate(labels)}.get(fold(without_tech_level(row_name)))
        trait = self.unpaired.get(wanted) or next((it for it in self.unpaired.values() if it.answers_to(wanted)), None)
        if place is None:
            self.problems.append(refuses_new("unknown", str(unknown("row on the sheet", row_name, labels))))
        elif trait_name is None:
            self._said_to_be_new.add(place)
        elif place in self.paired or any(each.id == wanted for each in self.paired.values()):
            self.problems.append(refuses_new("invalid", f"{row_name} or {trait_name} is in two matches. Keep one."))
        elif trait is None:
            names = (each.name for each in self.unpaired.values())
            self.problems.append(
                refuses_new("unknown", str(unknown(f"trait of {self.student.name}", trait_name, names)))
            )
        elif not self.rows[place].fits(trait):
            kinds = f"{labels[place]} is of the kind {self.rows[place].kind}, and {trait.name} of the kind {trait.kind}"
            self.problems.append(refuses_new("invalid", f"{kinds}, so they can't be matched."))
        else:
            self.paired[place] = self.unpaired.pop(trait.id)

    def _pair(
        self, of_row: Callable[[Row], Iterable[Hashable]], of_trait: Callable[[Trait], Iterable[Hashable]]
    ) -> None:
        by_key: defaultdict[Hashable, dict[str, Trait]] = defaultdict(dict)
        for trait in self.unpaired.values():
            for key in of_trait(trait):
                by_key[key][trait.id] = trait
        for place, row in self.new_rows():
            alike = (trait for key in of_row(row) for trait in by_key[key].values() if trait.id in self.unpaired)
            if found := next(filter(row.fits, alike), None):
                self.paired[place] = self.unpaired.pop(found.id)

    def _pair_by_id(self, likeness: Callable[[str], Hashable]) -> None:
        """Pair by id, where the row's name is like the one that it had."""

        def of_trait(trait: Trait) -> list[Hashable]:
            link = self.student.row_links.get(trait.id)
            return [(link.id, likeness(link.name))] if link and link.id else []

        self._pair(lambda row: [(row.id, likeness(row.name))], of_trait)

    def _names(self, trait: Trait) -> list[str]:
        link = self.student.row_links.get(trait.id)
        return [fold(without_tech_level(trait.name)), *([fold(link.name)] if link else [])]

    def _names_and_points(self, trait: Trait) -> list[Hashable]:
        link = self.student.row_links.get(trait.id)
        points = (self.student.points(trait.id), *([link.points] if link else []))
        return [(name, each) for name in self._names(trait) for each in points]

    def new_rows(self) -> list[tuple[int, Row]]:
        return [(place, row) for place, row in enumerate(self.rows) if place not in self.paired]

    def _open_rows(self) -> list[tuple[int, Row]]:
        """The new rows that nobody has answered for."""
        rows = (pair for pair in self.new_rows() if pair[1].points and pair[0] not in self._said_to_be_new)
        return [*islice(rows, MOST_COMPARED)]

    def _set_aside_respelt(self) -> None:
        """A new row with the points and nearly the name of a lost one is not settled until someone says which it is."""
        row_links = self.student.row_links
        for place, row in self._open_rows():
            lost = (it for it in self.unpaired.values() if it.id in row_links and row_links[it.id].points == row.points)
            for trait in islice(filter(row.fits, lost), MOST_COMPARED):
                if SequenceMatcher(None, fold(row.name), fold(row_links[trait.id].name)).ratio() >= RESPELT:
                    self.respelt[place] = self.unpaired.pop(trait.id)
                    break

    def is_another_characters(self) -> bool:
        """Whether the sheet seems another character's, because too few of its rows match, attributes aside."""
        student = self.student
        lacking = sum(it.kind != Attribute.name and it.id in student.invested for it in self.unpaired.values())
        shared = [(self.rows[at], it) for at, it in self.paired.items() if it.kind != Attribute.name]
        if not student.imported_at:
            return lacking >= FEW and not shared
        # Characters from one template share most names, but not their rows' ids.
        by_id = sum(
            1 for row, it in shared if row.id and it.id in student.row_links and student.row_links[it.id].id == row.id
        )
        rows = max(len(shared) + lacking, sum(row.kind != Attribute.name for row in self.rows))
        return bool(lacking) and by_id < rows / 2 and len(shared) < rows * NEARLY_ALL

    def suggestions(self) -> Iterator[dict[str, str]]:
        """New rows that may be traits which the ledger has under other names. The likeliest come first."""
        student, labels = self.student, self.labels()
        yield from ({"row": labels[place], "trait": trait.name} for place, trait in self.respelt.items())
        rows = (pair for pair in self._open_rows() if pair[0] not in self.respelt)
        valued = (it for it in self.unpaired.values() if it.id in student.invested or it.id in student.restricted)
        traits = [*islice(valued, MOST_COMPARED)]
        scored = [(self._likeness(row, it), place, it) for place, row in rows for it in traits if row.fits(it)]
        taken: set[int | str] = set()
        for score, place, trait in sorted(scored, key=lambda each: -each[0]):
            if score >= ALIKE and taken.isdisjoint((place, trait.id)):
                taken |= {place, trait.id}
                yield {"row": labels[place], "trait": trait.name}

    def _likeness(self, row: Row, trait: Trait) -> float:
        """How alike two names are. A granted advantage that no sheet has had yet is also known by its points."""
        names = [fold(without_specialization(each.name)) for each in (row, trait)]
        shorter, longer = sorted(names, key=len)
        likeness = 1 if f" {shorter}" in f" {longer}" else SequenceMatcher(None, shorter, longer).ratio()
        awaited = trait.kind in FEATURES and trait.id not in self.student.row_links
        return likeness + ALIKE * (awaited and row.points == self.student.points(trait.id))


def numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name} #{number}"
