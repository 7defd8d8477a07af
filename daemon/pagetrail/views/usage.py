"""How much is stored, and for which sites."""

from msgspec import Struct

from pagetrail.home import Home
from pagetrail.storage.files import site_folder, size_of
from pagetrail.storage.sqlite import Database, scalar


class FolderSizes(Struct):
    """The bytes that each part of the data folder takes."""

    databases: int
    rdf: int
    activity: int


class SiteUsage(Struct):
    """A site's number of visits, and the bytes that its snapshots and its RDF take."""

    site: str
    visits: int
    snapshots: int
    rdf: int


def folder_sizes(views: Database, home: Home) -> FolderSizes:
    return FolderSizes(
        databases=sum(map(size_of, home.data.glob("*.sqlite*"))),
        rdf=int(scalar(views, "SELECT total(size) FROM rdf_sizes")),
        activity=int(scalar(views, "SELECT total(max(size, 0)) FROM days")),
    )


def usage_by_site(views: Database) -> list[SiteUsage]:
    """Largest first."""
    rdf = dict(views.execute("SELECT folder, size FROM rdf_sizes"))
    rows = views.execute("SELECT site, visits, snapshot_bytes FROM site_totals WHERE visits")
    usage = [SiteUsage(site, visits, size, rdf.get(site_folder(site), 0)) for site, visits, size in rows]
    return sorted(usage, key=lambda site: -site.snapshots - site.rdf)
