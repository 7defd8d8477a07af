"""Where a page's links, headings, fields and landmarks are, so that any range's can be counted at once."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate, compress

from pagetrail.blocks.model import Role
from pagetrail.blocks.outline import FIELD_TAGS, HEADING_RANKS, LayoutOutline
from pagetrail.blocks.stable.parked import parked_nodes

_BY_TAG = {"header": "banner", "footer": "contentinfo", "nav": "navigation", "aside": "complementary"}
_BY_TAG |= {"main": "main", "form": "form", "search": "search", "dialog": "dialog"}
LANDMARK_ROLES: dict[str, Role] = {
    "banner": "Header",
    "contentinfo": "Footer",
    **dict.fromkeys(("navigation", "menubar", "menu", "tablist", "toolbar"), "Menu"),
    "complementary": "Sidebar",
    "main": "Content",
    **dict.fromkeys(("form", "search"), "Form"),
    **dict.fromkeys(("dialog", "alertdialog"), "Dialog"),
}
_GROUPING_TAGS = frozenset({"div", "ul", "ol", "table", "td", "section", "article", *_BY_TAG})
_SURVEYED = frozenset({"a", "p", "article", "section", "table", *HEADING_RANKS, *_BY_TAG})
_TABLE_ROLES = frozenset({"table", "grid", "treegrid"})
_ARIA_RANKS = {str(rank): rank for rank in HEADING_RANKS.values()}
_DEFAULT_ARIA_RANK = 2
_NODES_BEFORE_HEADERS = 12
# A heading's wrapper adds fewer characters than this, and is fewer pixels high.
_HEADING_WRAPPER_TEXT = 8
_HEADING_WRAPPER_HEIGHT = 120
# So many characters of paragraphs above a subheading are a text of their own, and no kicker or date.
_SHORTEST_OPENING = 60
_SHORTEST_SECTION = 40
# A landmark with more links than this, and more than this share of the text, is the page itself.
_WHOLE_PAGE_LINKS = 10
_WHOLE_PAGE_TEXT_SHARE = 0.9


def within(nodes: list[int], start: int, end: int) -> list[int]:
    """Those of the sorted nodes that lie from `start` up to `end`."""
    return nodes[bisect_left(nodes, start) : bisect_left(nodes, end)]


def count(nodes: list[int], start: int, end: int) -> int:
    """How many of the sorted nodes lie from `start` up to `end`."""
    return bisect_left(nodes, end) - bisect_left(nodes, start)


class Survey:
    """Answers questions about any range of an outline's nodes. Each of its lists holds nodes in order.

    `titles` are the `h1` headings, `ranks` has each heading's rank, and `landmarks` each landmark's ARIA role.
    `header_end` is 0 on a page that marks no header, and `footer_start` is the page's end if it marks no footer.
    """

    def __init__(self, outline: LayoutOutline) -> None:
        self.outline = outline
        tags, before, ends = outline.tags, outline.characters_before, outline.ends
        found: dict[str, list[int]] = {tag: [] for tag in _SURVEYED}
        for node in compress(range(len(tags)), map(_SURVEYED.__contains__, tags)):
            if before[ends[node]] > before[node] or (tags[node] in _BY_TAG and self.has_content(node)):
                found[tags[node]].append(node)
        self.links, self.paragraphs, self.titles = found["a"], found["p"], found["h1"]
        self.sections = sorted(found["article"] + found["section"])
        self.ranks = {node: rank for tag, rank in HEADING_RANKS.items() for node in found[tag]}
        self.landmarks = {node: role for tag, role in _BY_TAG.items() for node in found[tag]}
        grids = (node for node, role in outline.aria_roles.items() if role in _TABLE_ROLES and outline.length(node))
        self.tables = sorted({*found["table"], *grids})
        for node, role in outline.aria_roles.items():
            if role == "heading" and outline.length(node):
                level = outline.elements[node].get("aria-level", "")
                self.ranks.setdefault(node, _ARIA_RANKS.get(level, _DEFAULT_ARIA_RANK))
            elif role in LANDMARK_ROLES and self.has_content(node):
                self.landmarks[node] = role
        self.headings = sorted(self.ranks)
        self.mains = sorted(node for node, role in self.landmarks.items() if role == "main")
        self._drop_local_landmarks()
        self.landmark_nodes = sorted(self.landmarks)
        first_with_role = {self.landmarks[node]: node for node in reversed(self.landmark_nodes)}
        self.header_end = ends[first_with_role["banner"]] if "banner" in first_with_role else 0
        self.footer_start = first_with_role.get("contentinfo", len(outline))
        self._link_text = [0, *accumulate([before[ends[node]] - before[node] for node in self.links])]
        self._paragraph_text = [0, *accumulate([before[ends[node]] - before[node] for node in self.paragraphs])]
        self._chains: dict[int, list[int]] = {}
        self._content: dict[int, list[int]] = {}

    @cached_property
    def fields(self) -> list[int]:
        return [node for node in self.outline.objects if self.outline.tags[node] in FIELD_TAGS]

    @cached_property
    def buttons(self) -> list[int]:
        return list(filter(self.has_content, self.outline.shown_with(frozenset({"button"}))))

    @cached_property
    def parked(self) -> set[int]:
        return parked_nodes(self.outline)

    @cached_property
    def _text_by_top(self) -> tuple[list[int], list[int]]:
        """Where each text is drawn, from the top down, and how many characters come before each."""
        characters = self.outline.characters
        drawn = sorted(compress(zip(self.outline.tops, characters, strict=True), characters))
        return [top for top, _ in drawn], [0, *accumulate(size for _, size in drawn)]

    def text_above(self, top: int) -> int:
        """The characters that are drawn above that height, wherever they stand in the markup."""
        tops, sums = self._text_by_top
        return sums[bisect_left(tops, top)]

    def text_below(self, bottom: int) -> int:
        return self.outline.length(0) - self.text_above(bottom)

    @cached_property
    def data_tables(self) -> list[int]:
        return list(filter(self._is_data_table, self.tables))

    def is_in_data_table(self, node: int) -> bool:
        position = bisect_right(self.data_tables, node)
        return position > 0 and node < self.outline.ends[self.data_tables[position - 1]]

    def _is_data_table(self, node: int) -> bool:
        """Whether it is a grid or has a row of headers. Other tables may be a page's layout."""
        outline = self.outline
        if outline.tags[node] != "table":
            return outline.aria_roles.get(node) in _TABLE_ROLES
        beginning = outline.tags[node + 1 : min(node + _NODES_BEFORE_HEADERS, outline.ends[node])]
        return ("thead" in beginning or beginning.count("th") > 1) and count(self.tables, node, outline.ends[node]) == 1

    def length(self, start: int, end: int) -> int:
        return self.outline.characters_before[end] - self.outline.characters_before[start]

    def link_text(self, start: int, end: int) -> int:
        return self._link_text[bisect_left(self.links, end)] - self._link_text[bisect_left(self.links, start)]

    def paragraph_text(self, start: int, end: int) -> int:
        sums, nodes = self._paragraph_text, self.paragraphs
        return sums[bisect_left(nodes, end)] - sums[bisect_left(nodes, start)]

    def has_content(self, node: int) -> bool:
        outline = self.outline
        return bool(outline.length(node) or count(outline.objects, node, outline.ends[node]))

    def content(self, node: int) -> list[int]:
        """The children that show text or objects."""
        if (children := self._content.get(node)) is None:
            outline, children = self.outline, []
            ends, before, objects = outline.ends, outline.characters_before, outline.objects_before
            child, end = node + 1, ends[node]
            while child < end:
                after = ends[child]
                if before[after] > before[child] or objects[after] > objects[child]:
                    children.append(child)
                child = after
            self._content[node] = children
        return children

    def content_before(self, node: int) -> int | None:
        """The nearest earlier sibling that shows text or objects."""
        siblings = self.content(self.outline.parents[node])
        position = bisect_left(siblings, node)
        return siblings[position - 1] if position else None

    def chain(self, node: int) -> list[int]:
        """The node, and the wrappers inside it down to the first that branches or has text of its own.

        The body wraps only a lone text or picture. Beside anything more, notices come and go.
        """
        if (chain := self._chains.get(node)) is None:
            chain, characters = self._chains.setdefault(node, [node]), self.outline.characters
            while not characters[node] and len(children := self.content(node)) == 1:
                if self.outline.tags[node] == "body" and self.content(children[0]):
                    break
                chain.append(node := children[0])
        return chain

    def core(self, node: int) -> int:
        """Of the node's wrappers, the landmark, or else the innermost that still groups things."""
        tags, chain = self.outline.tags, self.chain(node)
        groups = (each for each in reversed(chain) if tags[each] in _GROUPING_TAGS)
        return next(filter(self.landmarks.get, chain), None) or next(groups, node)

    def landmark_of(self, chain: list[int]) -> str:
        """The ARIA role of the outermost landmark among these nodes, if there is one."""
        return next(filter(None, map(self.landmarks.get, chain)), "")

    def first_heading(self, start: int, end: int) -> int:
        """The range's first heading, or `end` if it has none."""
        position = bisect_left(self.headings, start)
        return min(self.headings[position], end) if position < len(self.headings) else end

    def last_heading(self, end: int) -> int | None:
        """The last heading that begins before `end`."""
        position = bisect_left(self.headings, end)
        return self.headings[position - 1] if position else None

    def follows_prose(self, heading: int, start: int, end: int) -> bool:
        """Whether it heads only the rest of a range that opens with paragraphs. A name under a quotation heads none."""
        heads_some = self.ranks[heading] > 1 and self.length(self.outline.ends[heading], end) >= _SHORTEST_SECTION
        return heads_some and self.paragraph_text(start, heading) >= _SHORTEST_OPENING

    def rank_of(self, node: int) -> int:
        """The rank of the heading that the node is, or that it wraps with little else; or 0."""
        if node in self.ranks:
            return self.ranks[node]
        outline, end = self.outline, self.outline.ends[node]
        if (heading := self.first_heading(node, end)) == end:
            return 0
        other_text = outline.length(node) - outline.length(heading)
        is_wrapper = other_text < _HEADING_WRAPPER_TEXT and outline.heights[node] < _HEADING_WRAPPER_HEIGHT
        return self.ranks[heading] if is_wrapper else 0

    def _drop_local_landmarks(self) -> None:
        """An article's own header is not the page's, and a form around the whole page is no form to a reader."""
        outline = self.outline
        holders = sorted([*self.mains, *self.sections, *(n for n, r in self.landmarks.items() if r != "form")])
        # For each holder, the farthest that any before it extends.
        reach = [0, *accumulate((outline.ends[node] for node in holders), max)]
        for node, role in list(self.landmarks.items()):
            is_local = reach[bisect_left(holders, node)] > node and node not in outline.aria_roles
            is_page = role != "main" and (count(self.mains, node + 1, outline.ends[node]) or self._is_most(node))
            if is_page or (is_local and role in ("banner", "contentinfo")):
                del self.landmarks[node]

    def _is_most(self, node: int) -> bool:
        outline = self.outline
        return (
            count(self.links, node, outline.ends[node]) > _WHOLE_PAGE_LINKS
            and outline.length(node) > _WHOLE_PAGE_TEXT_SHARE * outline.length(0)
            and self.landmarks[node] != "dialog"
        )
