"""Decides which object each draft describes."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from pagetrail.addresses import NO_ADDRESS, is_url, normal_address, split_address
from pagetrail.page.links import absolute
from pagetrail.page.tree import Element, PageTree
from pagetrail.records.iris import digest, record_prefix, segment
from pagetrail.records.model import Identity, Problem, Referral, SameAs
from pagetrail.records.names import name_key
from pagetrail.selectors.paths.query import holder
from pagetrail.templates.apply.canonical import Aliases, canonical_url, same_as
from pagetrail.templates.apply.drafts import Draft
from pagetrail.templates.apply.gather import Gathering
from pagetrail.templates.resolve.concepts import ID, Concept
from pagetrail.templates.resolve.plans import Slot

_MOST_LINKS = 30
# The rank of a link that is on none of the record's values.
_UNRANKED = 99


def links_in(page: PageTree, element: Element) -> dict[Element, str]:
    """The web links that the element is, holds or lies in, with their absolute addresses."""
    roots, anchors = [element], list(islice(element.iterancestors("a"), 1))
    for root in roots:
        anchors += islice(root.iter("a", "area"), _MOST_LINKS)
        if page.inner_roots and len(roots) < _MOST_LINKS:
            roots += [page.hosted[host] for host in root.iter() if host in page.hosted]
    links = {anchor: absolute(page, anchor, anchor.get("href", "")) for anchor in anchors}
    return {anchor: url for anchor, url in links.items() if url.startswith(("http://", "https://"))}


def identify(gathering: Gathering, url: str, referrals: Sequence[Referral]) -> None:
    """Gives each draft that has none its `iri`, and its `id` if it has one."""
    rows: dict[tuple[Concept, object], list[Draft]] = {}
    for draft in gathering.drafts():
        if draft.iri:
            continue
        if ID in draft.fields:
            _name(gathering, draft, id=draft.fields[ID].values[0].text)
        elif draft.scope.element is None:
            _identify_subject(gathering, draft, url, referrals)
        else:
            rows.setdefault((draft.concept, draft.scope.planned), []).append(draft)
    for drafts in rows.values():
        _identify_rows(gathering, drafts, normal_address(url))
    _part_namesakes(gathering, normal_address(url))


def join_aliases(gathering: Gathering, aliases: Aliases | None) -> list[SameAs]:
    """Gives what the page claims of its subjects. With no store to ask for `aliases`, only plain claims hold."""
    subjects = [draft for draft in gathering.scopes[0].drafts.values() if not draft.is_referred]
    url = canonical_url(gathering.page) if subjects else ""
    claims = [_claim(gathering, draft, url) for draft in subjects if url or aliases]
    drafts = list(gathering.drafts())
    if aliases and drafts:
        known = aliases([draft.iri for draft in drafts])
    else:
        known = {claim.iri: claim.canonical for claim in claims if claim.is_plain}
    for draft in drafts:
        if identity := known.get(draft.iri):
            draft.iri, draft.id = identity.iri, identity.id
    return claims


def _claim(gathering: Gathering, draft: Draft, url: str) -> SameAs:
    """An id is the author's word for what the record is, and outweighs the site's."""
    page, identity = gathering.page, Identity(draft.iri, draft.id)
    if url and draft.id is None:
        id = _captured_id(gathering, draft.concept, [url])
        identity = Identity(_iri(gathering, draft, id, normal_address(url)), id)
    return same_as(page, draft, url or page.url, identity)


def _identify_subject(gathering: Gathering, draft: Draft, url: str, referrals: Sequence[Referral]) -> None:
    # A page that several objects refer to is none of them in particular.
    objects = {referral.iri: referral.id for referral in referrals if name_key(referral.concept) == draft.concept.key}
    if len(objects) == 1:
        [(draft.iri, draft.id)] = objects.items()
        draft.is_referred = True
    elif url == NO_ADDRESS:
        _name_by_values(gathering, draft)
    else:
        _name(gathering, draft, address=normal_address(url))


def _identify_rows(gathering: Gathering, drafts: list[Draft], own_address: str) -> None:
    """Knows each row by an id in one of its links, or else by a link of its own, and last by its values."""
    links = [_ranked_links(gathering.page, draft, own_address) for draft in drafts]
    sharing = Counter(address for addresses in links for address in addresses)
    nameless = None
    for draft, addresses in zip(drafts, links, strict=True):
        own = [address for address in addresses if sharing[address] == 1]
        tried = own
        # The first link is the row's own even if it is listed twice, unless there is a link that all rows share.
        if all(sharing[address] < len(drafts) for address in addresses):
            tried = [*own[:1], *islice(addresses, 1), *own[1:]]
        if found := _captured_id(gathering, draft.concept, [addresses[address] for address in tried]):
            _name(gathering, draft, id=found)
        elif own:
            _name(gathering, draft, address=own[0])
        else:
            _name_by_values(gathering, draft)
            nameless = draft
    if nameless and (repeating := nameless.scope.planned):
        message = (
            f'rows of "{nameless.concept.name}" have no id and no link of their own, so a changed row is a new one'
        )
        gathering.problems.append(Problem(repeating.rule.file, repeating.rule.line, message))


def _part_namesakes(gathering: Gathering, own_address: str) -> None:
    """Rows that differ in link and values are two things, though the same id is cut from both links."""
    by_iri: dict[str, list[Draft]] = {}
    for draft in gathering.drafts():
        given = draft.fields.get(ID)
        is_from_link = not given or getattr(given.values[0].node, "attrname", "") == "href"
        if draft.id is not None and draft.scope.element is not None and is_from_link:
            by_iri.setdefault(draft.iri, []).append(draft)
    for drafts in (drafts for drafts in by_iri.values() if len(drafts) > 1):
        links = [next(iter(_ranked_links(gathering.page, draft, own_address)), "") for draft in drafts]
        names = {_first_text(draft) for draft in drafts}
        if all(links) and len(set(links)) > 1 and len(names) > 1:
            for draft, link in zip(drafts, links, strict=True):
                _name(gathering, draft, address=link)


def _first_text(draft: Draft) -> str:
    """Of the fields that hold no address, the first is usually the name."""
    texts = (found.values[0].text for name, found in draft.fields.items() if name is not ID)
    return next((text for text in texts if not is_url(text)), "")


def _captured_id(gathering: Gathering, concept: Concept, urls: list[str]) -> str | None:
    """The first id of the concept that the site's patterns capture from these addresses."""
    captures = (capture for url in dict.fromkeys(urls) for capture in gathering.site.match(url).captures)
    return next((value for slot, value in captures if slot == Slot(concept, ID)), None)


def _name_by_values(gathering: Gathering, draft: Draft) -> None:
    values = {name_key(name.name): [value.text for value in found.values] for name, found in draft.fields.items()}
    draft.iri = f"{record_prefix(gathering.site.name, draft.concept.key)}values:{digest(sorted(values.items()))}"


def _ranked_links(page: PageTree, draft: Draft, own_address: str) -> dict[str, str]:
    """Addresses by their normal form. Links on the record's own values come first, and the site's before others'."""
    assert draft.scope.element is not None
    links = links_in(page, draft.scope.element)
    ranks: dict[Element, int] = {}
    if len(set(links.values())) > 1:
        for rank, found in enumerate(draft.fields.values()):
            if (element := holder(found.values[0].node)) is not None:
                for anchor in (*element.iterancestors("a"), *element.iter("a")):
                    ranks.setdefault(anchor, rank)
    site = split_address(page.url)[0]
    ranked = sorted(links, key=lambda anchor: (ranks.get(anchor, _UNRANKED), split_address(links[anchor])[0] != site))
    addresses = {normal_address(links[anchor]): links[anchor] for anchor in ranked}
    addresses.pop(own_address, None)
    return addresses


def _name(gathering: Gathering, draft: Draft, *, id: str | None = None, address: str = "") -> None:
    draft.id, draft.iri = id, _iri(gathering, draft, id, address)


def _iri(gathering: Gathering, draft: Draft, id: str | None, address: str) -> str:
    prefix = record_prefix(gathering.site.name, draft.concept.key)
    return prefix + (f"at:{segment(address)}" if id is None else segment(id))
