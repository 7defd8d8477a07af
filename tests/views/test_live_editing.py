"""Saving a template reaches stored visits, and never costs history."""

import shutil

import pytest

from support import shop
from support.driver import wait_until
from support.pages import render

TEMPLATE = shop.shop_template()
WITH_WEIGHT = TEMPLATE.replace("'Model']/../td\" content=\"product.model", "'Weight']/../td\" content=\"product.weight")


def fields(daemon, number="101"):
    return next((record["fields"] for record in daemon.records() if record["id"] == number), {})


def by_rename(file, text):
    (swap := file.with_name(".shop.icdl.swp")).write_text(text)
    swap.replace(file)


def in_pieces(file, text):
    with file.open("w") as output:
        for piece in (text[:500], text[500:]):
            output.write(piece)
            output.flush()


def through_a_link(file, text):
    (real := file.parents[2] / "elsewhere.icdl").write_text(TEMPLATE)
    file.unlink()
    file.symlink_to(real)
    wait_until(lambda: file.read_text() == TEMPLATE)
    real.write_text(text)


def in_a_new_folder(file, text):
    shutil.rmtree(file.parent)
    (file.parent / "deep").mkdir(parents=True)
    (file.parent / "deep" / "SHOP.ICDL").write_text(text)


def among_500(file, text):
    for number in range(500):
        file.with_name(f"{number}.icdl").write_text(shop.shop_template(f"site{number}.test"))
    file.write_text(text)


@pytest.mark.parametrize("save", [by_rename, in_pieces, through_a_link, in_a_new_folder, among_500])
def test_a_save_reaches_past_visits_however_it_is_written(shopper, daemon, save):
    save(daemon.home.templates / "shop.icdl", WITH_WEIGHT)
    wait_until(lambda: fields(daemon).get("weight") == ["285 g"], timeout=30)
    daemon.settle()
    assert "model" not in fields(daemon)
    assert not any("GTX-200" in path.read_text() for path in daemon.home.rdf.rglob("*.trig"))


def test_a_broken_save_is_reported_and_the_last_good_version_stays(shopper, daemon):
    (daemon.home.templates / "shop.icdl").write_text(TEMPLATE.replace("</template>", "</templat>", 1))
    wait_until(lambda: "shop.icdl:21:" in daemon.output)
    shopper.visit(shop.product(102))
    daemon.settle()
    assert "materials" in fields(daemon, "102") and "shop.icdl:21:" in daemon.status()["problems"][0]


def test_a_rewrite_for_a_redesign_keeps_old_values_and_a_template_put_back_returns_its_records(shopper, daemon):
    before = fields(daemon)
    daemon.stop()
    daemon.write_template("shop.icdl", TEMPLATE.replace("#materials p", "#fabric p"))
    daemon.start()
    shopper.greet()
    shopper.visit(render(shop.html("product", 102).replace('"materials"', '"fabric"'), shop.product(102).url))
    daemon.settle()
    assert fields(daemon) == before and "materials" in fields(daemon, "102")
    records, file = daemon.records(), daemon.home.templates / "shop.icdl"
    away = file.rename(daemon.home.data.parent / "away.icdl")
    wait_until(lambda: daemon.records() == [])
    away.rename(file)
    wait_until(lambda: sorted(daemon.records(), key=str) == sorted(records, key=str))


def test_a_label_renames_the_block_in_the_log(shopper, daemon):
    daemon.write_template(
        "shop.icdl",
        TEMPLATE.replace(
            '<html_tag css="h1"', '<html_tag tagid="materials" content="Advertisement"/><html_tag css="h1"'
        ),
    )
    daemon.wait_for_entry('Selected "waterproof" in block "Advertisement"')
    daemon.settle()
    assert 'in block "Materials"' not in next(daemon.home.activity.glob("*.txt")).read_text()


@pytest.fixture
def drifted(shopper, daemon):
    """The daemon, after a product's materials have moved."""
    moved = shop.html("product", 102).replace('id="materials"', 'id="fabric"')
    shopper.visit(render(moved, shop.product(102).url))
    daemon.settle()
    return daemon


def origins(daemon):
    return [record["origins"] for record in daemon.records() if record["id"] == "102"]


def test_a_repaired_value_is_marked(drifted):
    assert origins(drifted) == [{"materials": "repaired"}]
    assert "pt:repaired" in drifted.run("rdf").stdout


def test_status_shows_a_repair_as_a_diff(drifted):
    assert "- #materials p" in drifted.run("status").stdout


def test_a_repaired_value_survives_a_rebuild(drifted):
    drifted.stop()
    records = sorted(drifted.records(), key=str)
    for path in drifted.home.data.glob("views.sqlite*"):
        path.unlink()
    assert sorted(drifted.records(), key=str) == records


def test_applying_a_repair_clears_the_mark_and_the_problem(drifted):
    drifted.stop()
    drifted.run("repair", "--yes")
    assert (origins(drifted), drifted.status()["problems"]) == ([{}], [])
