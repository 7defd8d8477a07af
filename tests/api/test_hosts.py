"""The API inside other programs: at import, in asyncio, in threads and in Jupyter."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from jupyter_client.manager import run_kernel

import pagetrail
from support import shop
from support.event_loop import run_in_a_loop
from support.reading import in_both_ways
from support.servers import Sites


def modules_loaded_by(code):
    report = "import sys; print(*{name.partition('.')[0] for name in sys.modules})"
    return set(subprocess.check_output([sys.executable, "-c", f"{code}\n{report}"], text=True).split())


def test_importing_loads_no_library():
    assert modules_loaded_by("import pagetrail") - modules_loaded_by("") - sys.stdlib_module_names == {"pagetrail"}


def test_extracting_loads_no_server_browser_or_store():
    templates = f"pagetrail.Templates.from_text({shop.shop_template()!r})"
    loaded = modules_loaded_by(f"import pagetrail; pagetrail.parse('<p>', 'https://shop.test/').extract({templates})")
    assert loaded & {"aiohttp", "playwright", "rdflib", "pyoxigraph", "click", "dateparser"} == set()


@pytest.mark.parametrize("name", pagetrail.__all__)
def test_each_public_name_loads(name):
    assert getattr(pagetrail, name)


@in_both_ways
def test_an_address_loads_inside_an_event_loop(browser):
    async def title(url):
        return pagetrail.load(url, browser=browser).title

    with Sites() as sites:
        assert run_in_a_loop(title(sites.add("/", "<title>Tea</title>", "127.0.0.1"))) == "Tea"


def test_threads_can_share_templates():
    templates = pagetrail.Templates.from_text(shop.shop_template())

    def name(number):
        page = pagetrail.parse(shop.html("product", number), f"https://shop.test/shop/products/{number}")
        return page.extract(templates)[0].fields["name"][0]

    numbers = [*shop.PRODUCTS] * 30
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(name, numbers)) == [shop.PRODUCTS[number]["name"] for number in numbers]


def test_a_notebook_loads_a_page_and_reads_the_trail(shopper, daemon):
    messages = []
    with Sites() as sites, run_kernel(env=daemon.environment) as kernel:
        cell = f"""import pagetrail
trail = pagetrail.Trail()
page = pagetrail.load({sites.add("/", "<title>Tea</title>", "127.0.0.1")!r})
page.title, len(trail.table("product")), bool(trail.query("ASK {{ ?s ?p ?o }}"))"""
        kernel.execute_interactive(cell, output_hook=messages.append, timeout=120)
    shown = [each["content"] for each in messages if each["msg_type"] in ("execute_result", "error", "stream")]
    assert [each.get("data", each) for each in shown] == [{"text/plain": f"('Tea', {len(shop.PRODUCTS)}, True)"}]
