"""`pagetrail blocks`."""

import sys
from typing import get_args

import click

from pagetrail.api.pages import load_each
from pagetrail.blocks import Block, Method
from pagetrail.blocks.drawing import draw_svg
from pagetrail.cli.notices import TerminalNotices
from pagetrail.cli.output import say, say_json
from pagetrail.cli.page_options import PAGE_HELP, GivenPages, browser_option, sources_argument


@click.command(epilog=PAGE_HELP)
@sources_argument
@click.option("--method", type=click.Choice(get_args(Method)), default="stable", show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a page.")
@click.option("--svg", "as_svg", is_flag=True, help="Print a drawing of one page's blocks.")
@browser_option
def command(sources: tuple[str, ...], method: Method, as_json: bool, as_svg: bool, browser: bool | None) -> None:
    """Split pages into named blocks."""
    if as_svg and (as_json or len(sources) > 1):
        raise click.UsageError("--svg draws one page, and does not go with --json")
    if as_svg:
        [page] = load_each(sources, TerminalNotices(), browser=browser)
        say(draw_svg(page.blocks(method), title=page.title or page.source))
        return
    pages = GivenPages(sources, None, browser)
    for page in pages:
        if as_json:
            say_json({"page": page.source, "blocks": page.blocks(method)})
        else:
            _print_tree(page.source, page.blocks(method))
    sys.exit(pages.exit_status)


def _print_tree(source: str, blocks: list[Block]) -> None:
    say(source if blocks else f"{source} shows nothing")
    children: dict[str | None, list[Block]] = {}
    for block in blocks:
        children.setdefault(block.parent, []).append(block)
    pending = [(block, "") for block in reversed(children.get(None, []))]
    while pending:
        block, indent = pending.pop()
        branch, below = ("└─ ", "   ") if block is children[block.parent][-1] else ("├─ ", "│  ")
        say(f"{indent}{branch}{block.name}  [{block.role}, {block.id}]")
        pending += [(child, indent + below) for child in reversed(children.get(block.id, []))]
