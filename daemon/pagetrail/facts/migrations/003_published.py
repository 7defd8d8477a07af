"""`published` named each store by its address, tokens and all, and a new token made a new store."""

from collections import defaultdict

from pagetrail.storage.sqlite import Database, scalar


def migrate(facts: Database) -> None:
    rows = facts.execute("SELECT store, iri, digest FROM published").fetchall()
    if not rows:
        return
    from yarl import URL

    from pagetrail.facts.published import UNSURE, Published

    # Dropping the table overwrites all its pages, and so the copies that earlier rows left in them.
    definition = scalar(facts, "SELECT sql FROM sqlite_master WHERE name = 'published'")
    facts.execute("DROP TABLE published")
    facts.execute(definition)
    stores = {address: Published(facts, URL(address)) for address in {address for address, _, _ in rows}}
    merged: dict[str, dict[str, str]] = defaultdict(dict)
    for address, iri, digest in rows:
        digests = merged[stores[address].key]
        digests[iri] = digest if digests.get(iri, digest) == digest else UNSURE
    for store in stores.values():
        store.note(merged[store.key])
