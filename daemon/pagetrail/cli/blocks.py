"""`pagetrail blocks`."""

import sys
from typing import get_args

import click
import msgspec

from pagetrail.blocks import Block, Method, segment
from pagetrail.blocks.drawing import draw_svg
from pagetrail.cli.output import say, say_json, warn
from pagetrail.errors import PagetrailError
from pagetrail.page.sources import load_pages


@click.command()
@click.argument("pages", metavar="PAGE...", nargs=-1, required=True)
@click.option("--method", type=click.Choice(get_args(Method)), default="stable", show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a page.")
@click.option("--svg", "as_svg", is_flag=True, help="Print a drawing of one page's blocks.")
def command(pages: tuple[str, ...], method: Method, as_json: bool, as_svg: bool) -> None:
    """Split pages into named blocks.

    A PAGE is an address, an .html or .html.gz file, or a saved snapshot.
    """
    if as_svg and (as_json or len(pages) > 1):
        raise click.UsageError("--svg draws one page, and does not go with --json")
    failed = False
    for argument, page in load_pages(pages):
        if isinstance(page, PagetrailError):
            warn(f"error: {page}")
            failed = True
            continue
        blocks = segment(page, method)
        if as_json:
            say_json({"page": argument, "blocks": msgspec.to_builtins(blocks)})
        elif as_svg:
            say(draw_svg(blocks, title=page.title or argument))
        else:
            _print_tree(argument, blocks)
    sys.exit(1 if failed else 0)


def _print_tree(argument: str, blocks: list[Block]) -> None:
    say(argument if blocks else f"{argument} shows nothing")
    children: dict[str | None, list[Block]] = {}
    for block in blocks:
        children.setdefault(block.parent, []).append(block)
    pending = [(block, "") for block in reversed(children.get(None, []))]
    while pending:
        block, indent = pending.pop()
        branch, below = ("└─ ", "   ") if block is children[block.parent][-1] else ("├─ ", "│  ")
        say(f"{indent}{branch}{block.name}  [{block.role}, {block.id}]")
        pending += [(child, indent + below) for child in reversed(children.get(block.id, []))]
