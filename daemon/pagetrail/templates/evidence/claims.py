"""What a page says of its own subject, in embedded data and meta tags."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pagetrail.addresses import split_address
from pagetrail.page.text import collapse
from pagetrail.page.tree import Element, PageTree
from pagetrail.records.embedded.records import embedded_records
from pagetrail.records.model import Record

_SUBJECT = re.compile(r"\w*(Article|Posting|Report)|Product(Group)?|Book|Recipe|Movie|VideoObject")
_PAGE = re.compile(r"(Web|Item|MedicalWeb)Page")
# For each topic: the paths to it from a schema.org item, and the names of the meta tags that hold it.
_SOURCES = {
    "headline": ("headline name", "og:title twitter:title"),
    "author": ("author author/name", "author article:author byl dc.creator citation_author parsely-author"),
    "published": (
        "datePublished datePosted",
        "article:published_time date pubdate publish-date dc.date dc.date.issued dcterms.issued parsely-pub-date",
    ),
    "updated": ("dateModified", "article:modified_time og:updated_time"),
    "price": ("offers/price offers/lowPrice offers/priceSpecification/price", "product:price:amount og:price:amount"),
    "sku": ("sku offers/sku", "product:retailer_item_id"),
    "brand": ("brand brand/name", "product:brand og:brand"),
    "description": ("description", "og:description description"),
    "picture": ("image image/url", "og:image"),
    "site": ("publisher/name", "og:site_name application-name"),
    "kind": ("", "og:type"),
}


class Claim(NamedTuple):
    """`meta` is the tag that makes the claim, if a selector can read it from one."""

    text: str
    meta: Element | None = None


class Claims:
    """The page's claims by topic, the most trusted first."""

    def __init__(self, page: PageTree) -> None:
        self._records = {record.iri: record for record in embedded_records(page).records}
        self._subjects = self._only(_SUBJECT)
        self._items = self._subjects + self._only(_PAGE)
        self._metas: defaultdict[str, list[Claim]] = defaultdict(list)
        for meta in page.root.iter("meta"):
            if text := collapse(meta.get("content", "")):
                self._metas[(meta.get("property") or meta.get("name") or "").lower()].append(Claim(text, meta))
        host, _ = split_address(page.url)
        self.site_names = {*self.texts("site"), host, *host.split(".")[:-1]}

    @property
    def has_subject(self) -> bool:
        """Whether the page says that it is about one article or product."""
        return bool(self._subjects) or not {"article", "product"}.isdisjoint(self.texts("kind"))

    def of(self, topic: str) -> list[Claim]:
        paths, names = map(str.split, _SOURCES["published" if topic == "date" else topic])
        embedded = (Claim(text) for item in self._items for path in paths for text in self._follow(item, path))
        return [*embedded, *(claim for name in names for claim in self._metas[name])]

    def texts(self, topic: str) -> list[str]:
        return list(dict.fromkeys(claim.text for claim in self.of(topic)))

    def _only(self, concept: re.Pattern[str]) -> list[Record]:
        """The one such item of each syntax. Several that differ in name are a list, and none is the subject."""
        by_source: defaultdict[str, list[Record]] = defaultdict(list)
        for record in self._records.values():
            if concept.fullmatch(record.concept):
                by_source[f"{record.source} {record.concept}"].append(record)
        return [
            record
            for records in by_source.values()
            if len({text for each in records for path in ("headline", "name") for text in self._follow(each, path)}) < 2
            or len(records) == 1
            for record in records
        ]

    def _follow(self, record: Record, path: str) -> Iterator[str]:
        name, _, rest = path.partition("/")
        if rest:
            for link in record.links:
                if link.attribute == name and link.record in self._records:
                    yield from self._follow(self._records[link.record], rest)
        elif name in record.fields:
            yield from record.fields[name].values
