"""What a report calls a block whose pages disagree."""

from pagetrail.api.notices import Notices
from pagetrail.api.renaming import rename_block
from pagetrail.api.workspace import Workspace
from support import shop
from support.driver import wait_until


def names_by_id(daemon):
    return {row["id"]: row["name"] for report in daemon.json_lines("report", "--json") for row in report["blocks"]}


def test_a_size_capped_page_adds_its_product_to_a_name_and_not_what_was_renamed(client, daemon):
    client.visit(shop.product(101), shop.NOON)
    [block] = (block for block, name in names_by_id(daemon).items() if name == "Materials")
    daemon.run("settings", "size-cap", "0.001kB")
    wait_until(lambda: not daemon.query("SELECT 1 FROM pages WHERE content NOTNULL"))
    daemon.run("settings", "size-cap", "off")
    assert names_by_id(daemon)[block] == "Materials"

    client.visit(shop.product(102), shop.NOON + shop.DAY)
    rename_block(Workspace(daemon.home, Notices()), "shop.test", block, "Fabric")
    assert names_by_id(daemon)[block] == "Fabric"
    assert "Fell Glider / Ridge Runner 2" in names_by_id(daemon).values()
