"""Where a span's markup, length or place settles whether it is split, so that no model need be asked."""

from collections.abc import Callable

from pagetrail.blocks.stable.calendars import is_calendar
from pagetrail.blocks.stable.cards import cards_among
from pagetrail.blocks.stable.roles import is_menu
from pagetrail.blocks.stable.spans import Span
from pagetrail.blocks.stable.survey import Survey, count, within

# True to split a span, False to keep it whole, and None to ask the model.
CutRule = Callable[[Survey, Span, list[Span]], bool | None]

# In characters.
_LONGEST_NEVER_SPLIT = 60
_SHORT_SECTION = 400
# In pixels.
_PAGE_LIKE_HEIGHT = 500
_COLUMN_HEIGHT = 250

_LANDMARKS_READ = 200
_FEWEST_IN_A_SERIES = 4
_SCATTERED_AREA_SHARE = 0.4
_CARD_SHARE_IN_A_LIST = 0.75


def region_rule(survey: Survey, span: Span, pieces: list[Span]) -> bool | None:
    """Whether a span holds several regions, where its landmarks or its length settle that."""
    start, end = span.start, span.end
    if start == 0 and survey.outline.tags[span.chain[-1]] in ("html", "body"):
        return True
    if any(piece.start in survey.parked for piece in pieces) and _is_fixed_bar(survey, span):
        return False
    if _is_scattered(survey, span, pieces) or _is_whole_window(survey, span, pieces):
        return True
    if survey.landmark_of(span.chain) not in ("", "form"):
        return False
    inside = {survey.landmarks[node] for node in within(survey.landmark_nodes, pieces[0].start, end)[:_LANDMARKS_READ]}
    has_an_edge = "banner" in inside or "contentinfo" in inside
    if "main" in inside or (survey.mains and has_an_edge and span.height > _PAGE_LIKE_HEIGHT):
        return True
    if "banner" in inside and start < survey.header_end and count(survey.titles, survey.header_end, end):
        return True
    # With no main landmark, what has the title and lies between the header and the footer stands in for one.
    is_between_edges = 0 < survey.header_end <= start and end <= survey.footer_start < len(survey.outline)
    if is_between_edges and not survey.mains and count(survey.titles, start, end):
        return False
    if _is_one_grid(survey, span) or _is_series(survey, pieces) or _is_one_text(survey, span, pieces):
        return False
    return None if survey.length(start, end) > _LONGEST_NEVER_SPLIT else False


def part_rule(survey: Survey, span: Span, pieces: list[Span]) -> bool | None:
    """Whether a span holds several parts, where its markup or its length settle that."""
    start, end = span.start, span.end
    length = survey.length(start, end)
    if length <= _LONGEST_NEVER_SPLIT or is_menu(survey, start, end, span.height):
        return False
    if _opens_above_its_sections(survey, span, pieces):
        return True
    # Where the author has marked sections, their text and fields stay together.
    tags = {survey.outline.tags[node] for node in span.chain}
    if "fieldset" in tags or ((survey.sections or survey.mains) and (span.prose or tags & {"dl", "pre"})):
        return False
    if _is_one_grid(survey, span) or _is_headed_text(survey, span, pieces):
        return False
    if (survey.sections or survey.mains) and _is_card_list(survey, span, pieces):
        return False
    if not survey.landmark_of(span.chain) and any(survey.landmark_of(each.chain) == "navigation" for each in pieces):
        return True
    if count(survey.titles, start, end) and any(_is_data_table(survey, piece) for piece in pieces):
        return True
    if "section" in tags and length < _SHORT_SECTION and count(survey.headings, start, end) == 1:
        return False
    return None


def _is_fixed_bar(survey: Survey, span: Span) -> bool:
    """Whether it is a bar that stays put, rather than a whole page drawn in a fixed box."""
    is_bar = span.height < _COLUMN_HEIGHT
    return is_bar and any(survey.outline.styles[node].position == "fixed" for node in span.chain)


def _is_scattered(survey: Survey, span: Span, pieces: list[Span]) -> bool:
    """Whether its pieces are placed far apart around what precedes it, as a top bar and a side column may be."""
    before = survey.content_before(span.start) if span.start else None
    is_moved_up = before is not None and span.top < survey.outline.tops[before] and span.height > _COLUMN_HEIGHT
    covered = sum(piece.width * piece.height for piece in pieces)
    return is_moved_up and covered < _SCATTERED_AREA_SHARE * span.width * span.height


def _is_whole_window(survey: Survey, span: Span, pieces: list[Span]) -> bool:
    """Whether it is a `main` that holds all of the page, its sidebar too."""
    has_all_text = survey.length(span.start, span.end) == survey.outline.length(0)
    landmarks = (survey.landmark_of(piece.chain) for piece in pieces)
    return has_all_text and any(landmark in ("complementary", "navigation", "banner") for landmark in landmarks)


def _is_series(survey: Survey, pieces: list[Span]) -> bool:
    """Whether the pieces are all built alike, each with a heading of one rank."""
    elements = survey.outline.elements

    def build(piece: Span) -> tuple[object, str | None, int] | None:
        heading, root = survey.first_heading(piece.start, piece.end), elements[piece.start]
        return (root.tag, root.get("class"), survey.ranks[heading]) if heading < piece.end else None

    if len(pieces) < _FEWEST_IN_A_SERIES or (first := build(pieces[0])) is None:
        return False
    return all(build(piece) == first for piece in pieces)


def _is_one_text(survey: Survey, span: Span, pieces: list[Span]) -> bool:
    """Whether it is a title with paragraphs under subheadings, all side by side in the markup."""
    has_title = count(survey.titles, span.start, span.end) == 1
    sections = (piece for piece in pieces if not piece.chain and survey.rank_of(piece.start) > 1)
    return has_title and sum(1 for each in sections if survey.paragraph_text(each.start, each.end)) > 1


def _opens_above_its_sections(survey: Survey, span: Span, pieces: list[Span]) -> bool:
    """Whether it is the text under the page's title, and begins with paragraphs that no subheading heads."""
    title, heading = survey.last_heading(span.start), survey.first_heading(span.start, span.end)
    if title is None or survey.ranks[title] > 1 or heading == span.end or not pieces[0].prose:
        return False
    return survey.follows_prose(heading, span.start, span.end) and any(piece.start == heading for piece in pieces)


def _is_one_grid(survey: Survey, span: Span) -> bool:
    return _is_data_table(survey, span) or is_calendar(survey, span.start, span.end)


def _is_data_table(survey: Survey, span: Span) -> bool:
    return bool(span.chain) and survey.is_in_data_table(span.chain[-1])


def _is_headed_text(survey: Survey, span: Span, pieces: list[Span]) -> bool:
    """Whether it is a subheading with its paragraphs, lists and lesser sections."""
    rank, paragraphs = survey.rank_of(pieces[0].start), survey.paragraph_text(span.start, span.end)
    if rank < 2 or not paragraphs:
        return False
    if any(survey.outline.tags[node] == "section" for node in span.chain):
        return True
    is_alone = all(survey.ranks[each] > rank for each in within(survey.headings, span.start, span.end)[1:])
    is_marked_up = not span.chain and bool(survey.sections or survey.mains)
    return is_alone and (is_marked_up or paragraphs * 2 > survey.length(span.start, span.end))


def _is_card_list(survey: Survey, span: Span, pieces: list[Span]) -> bool:
    cards = cards_among(survey, survey.content(span.chain[-1])) if span.chain and span.depth else ()
    return len(cards) >= _CARD_SHARE_IN_A_LIST * len(pieces)
