"""Names each block as a person would, and so that no two siblings are called the same."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from pagetrail.blocks.parts import Part, box_of, number_namesakes
from pagetrail.blocks.stable.naming.candidates import MAIN_CONTENT, candidate_names
from pagetrail.blocks.stable.naming.kinds import kind_of_sign
from pagetrail.blocks.stable.naming.lists import row_details
from pagetrail.blocks.stable.naming.siblings import Siblings
from pagetrail.blocks.stable.naming.subject import Subject
from pagetrail.blocks.stable.naming.texts import is_listing, is_telling, tidy
from pagetrail.blocks.stable.survey import Survey
from pagetrail.blocks.wording import MAX_NAME_LENGTH, shorten

_OBJECTS = {"textarea": "Text box", "input": "Field", "select": "Field", "video": "Video", "iframe": "Embedded page"}
_DETAILS_COMPARED = 8
_MOST_NAMES_PASSED_OVER = 8
_LONGEST_NAME_BEFORE_A_DETAIL = 30
_ROOM_FOR_A_SIDE = 9


def name_parts(survey: Survey, parts: list[Part]) -> None:
    """Inner parts are named first, since a list is known by its items."""
    inside: defaultdict[Part | None, list[Part]] = defaultdict(list)
    for part in parts:
        inside[part.parent].append(part)
    for parent in [*reversed(parts), None]:
        if parent in inside:
            siblings = Siblings(survey, inside[parent])
            _name_siblings([Subject(survey, part, inside.get(part, []), siblings) for part in siblings.parts])
    number_namesakes(parts)


def _name_siblings(subjects: list[Subject]) -> None:
    remaining = {subject: filter(is_telling, map(tidy, candidate_names(subject))) for subject in subjects}

    def take_next_name(subject: Subject) -> None:
        part = subject.part
        part.name = shorten(
            next((name for name in remaining[subject] if name != part.name), "") or part.name or _last_resort(subject)
        )

    for subject in subjects:
        take_next_name(subject)
    # What most cards say, such as a heading "Changes", names none of them.
    cards = [subject for subject in subjects if subject.part.card]
    for _ in range(_MOST_NAMES_PASSED_OVER):
        for card in next((group for group in _namesakes(cards) if len(group) * 2 > len(cards)), ()):
            take_next_name(card)
    for namesakes in _namesakes(subjects):
        # Two that list the same things have no room for more, and are told apart by their sides.
        if len(namesakes) > 2 or not is_listing(namesakes[0].part.name):
            _add_details(namesakes, remaining)
    for namesakes in _namesakes(subjects):
        if len(namesakes) == 2:
            _add_sides(*namesakes)


def _last_resort(subject: Subject) -> str:
    """Even a price or a stock phrase says more than a role."""
    if text := tidy(" ".join(islice(subject.lines(), 3))):
        return kind_of_sign(text) or text
    if subject.part.role != "Content":
        return subject.part.role
    return _OBJECTS.get(subject.outline.tags[subject.objects[0]], "Picture") if subject.objects else MAIN_CONTENT


def _namesakes(subjects: list[Subject]) -> list[list[Subject]]:
    groups = defaultdict(list)
    for subject in subjects:
        groups[subject.part.name.casefold()].append(subject)
    return [group for group in groups.values() if len(group) > 1]


def _add_details(namesakes: list[Subject], remaining: Mapping[Subject, Iterator[str]]) -> None:
    """Adds to each name the first thing that its block alone says: "ana: Fix the tests"."""
    name = shorten(namesakes[0].part.name, _LONGEST_NAME_BEFORE_A_DETAIL)
    if cells := row_details(namesakes):
        for row, cell in cells.items():
            row.part.name = shorten(f"{name}: {cell}")
        return

    def details_of(subject: Subject) -> list[str]:
        texts = chain(remaining[subject], filter(is_telling, map(tidy, subject.lines())))
        details = (shorten(text if name in text else f"{name}: {text}") for text in texts if text != subject.part.name)
        return list(dict.fromkeys(islice(details, _DETAILS_COMPARED)))

    menus = [subject for subject in namesakes if subject.part.role == "Menu"]
    if len(menus) == 1:
        menus[0].part.name = f"{name} menu"
        namesakes.remove(menus[0])
    details = {subject: details_of(subject) for subject in namesakes} if len(namesakes) > 1 else {}
    uses = Counter(chain.from_iterable(details.values()))
    for subject, its_details in details.items():
        subject.part.name = next((each for each in its_details if uses[each] == 1), subject.part.name)


def _add_sides(one: Subject, other: Subject) -> None:
    """Two blocks that say the same, such as the pagination above and below a list, differ in where they are."""
    boxes = {subject: box_of(subject.outline, subject.part.roots) for subject in (one, other)}
    (left, top, _, height), (other_left, other_top, _, _) = boxes.values()
    if abs(other_top - top) * 2 > height:
        sides = ("top", "bottom") if top < other_top else ("bottom", "top")
    else:
        sides = ("left", "right") if left <= other_left else ("right", "left")
    for subject, side in zip(boxes, sides, strict=True):
        subject.part.name = f"{shorten(subject.part.name, MAX_NAME_LENGTH - _ROOM_FOR_A_SIDE)} ({side})"
