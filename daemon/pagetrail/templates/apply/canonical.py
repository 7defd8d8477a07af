"""Finds which record a page says that its own is the same as. A site's word alone is seldom enough to join them."""

import re
from collections.abc import Callable, Mapping, Sequence
from urllib.parse import parse_qsl

from pagetrail.addresses import normal_address, split_address
from pagetrail.page.links import absolute
from pagetrail.page.text import visible_text
from pagetrail.page.tree import PageTree
from pagetrail.records.iris import digest
from pagetrail.records.model import Identity, SameAs
from pagetrail.records.names import name_key
from pagetrail.templates.apply.drafts import Draft

# Gives the identities that stand for any of these IRIs.
Aliases = Callable[[Sequence[str]], Mapping[str, Identity]]

# A canonical address that lacks one of these is that of the script, not of what it shows.
_IDENTIFYING = re.compile(
    r"(?!(ref|aff|click|session|sess|campaign|tracking)\w*$)\w*(id|sku|code|no|nr|number|slug|name|title)"
    r"|[ptv]|page|product|item|article|post|model|isbn|date",
    re.IGNORECASE,
)
_REFERRING = frozenset({"ref", "referrer", "source", "src", "from", "via", "share", "_pos", "_sid", "_ss"})
_NAMING_FIELDS = frozenset({"name", "title", "headline"})
_TELLING_FIELDS = _NAMING_FIELDS | {"sku", "isbn", "gtin", "mpn", "colour", "color", "size"}


def canonical_url(page: PageTree) -> str:
    """The address that the page declares as its own, unless that is plainly another page's."""
    links = (link for link in page.root.iterfind("head/link") if "canonical" in link.get("rel", "").lower().split())
    declared = {absolute(page, None, link.get("href", "")) for link in links}
    url = declared.pop() if len(declared) == 1 else ""
    if not url or not (site := split_address(url)[0]) or site != split_address(page.url)[0]:
        return ""
    (own_steps, own_query), (steps, query) = _parts(page.url), _parts(url)
    is_above = len(steps) < len(own_steps) and own_steps[: len(steps)] == steps
    lost = (name for name, value in own_query - query if value not in steps and name not in _REFERRING)
    return "" if is_above or any(map(_IDENTIFYING.fullmatch, lost)) else url


def same_as(page: PageTree, draft: Draft, url: str, canonical: Identity) -> SameAs:
    """What the page claims of its subject, whose identity at the canonical `url` is given."""
    (own_steps, own_query), (steps, query) = _parts(page.url), _parts(url)
    remaining = iter(own_steps)
    is_detour = own_steps[-2:] == steps[-2:] and all(step in remaining for step in steps)
    is_plain = is_detour and query <= own_query and all(name in _REFERRING for name, _ in own_query - query)
    return SameAs(draft.iri, canonical, _likeness(page, draft), is_plain)


def agreed(claims: Sequence[SameAs], own: Sequence[SameAs]) -> set[str]:
    """Of the IRIs that claim to be one record, those that are. `own` are the claims made by that record's own page."""
    likenesses: dict[str, set[str]] = {}
    for claim in claims:
        likenesses.setdefault(claim.iri, set()).add(claim.likeness)
    if own:
        known = {claim.likeness for claim in own}
        return {iri for iri, seen in likenesses.items() if seen & known}
    are_alike = bool(likenesses) and set.intersection(*likenesses.values())
    return set(likenesses) if are_alike and (len(likenesses) > 1 or any(each.is_plain for each in claims)) else set()


def _parts(url: str) -> tuple[list[str], set[tuple[str, str]]]:
    """A route in the fragment counts as more of the path."""
    rest, _, route = normal_address(url).partition("#")
    path, _, query = rest.partition("?")
    return [step for step in f"{path}/{route}".split("/")[1:] if step], set(parse_qsl(query))


def _likeness(page: PageTree, draft: Draft) -> str:
    """What two pages of one thing share, though its price may change. An `<h1>` alone may be the site's logo."""
    fields = {name_key(name.name): [value.text for value in found.values] for name, found in draft.fields.items()}
    heading = next((visible_text(page, each) for each in page.root.iter("h1")), "")
    title = page.title if _NAMING_FIELDS.isdisjoint(fields) else ""
    return digest(heading, title, [fields.get(name) for name in sorted(_TELLING_FIELDS)])
