"""Draws the blocks over the screenshots that `visit` saved, and counts the blocks that keep their ids.

python -m segmentation.check FOLDER
"""

import base64
import sys
from collections import Counter
from pathlib import Path

from pagetrail import load
from pagetrail.blocks import Block
from pagetrail.blocks.drawing import draw_svg
from pagetrail.page.sources.snapshots import SNAPSHOT_SUFFIX
from segmentation.applications import FEEDS, PAGES


def blocks_of(folder: Path, name: str) -> list[Block]:
    return load(folder / (name + SNAPSHOT_SUFFIX)).blocks()


def draw(folder: Path, name: str) -> None:
    picture = base64.b64encode((folder / f"{name}.png").read_bytes()).decode()
    backdrop = f'</title><image href="data:image/png;base64,{picture}" opacity="0.5"/>'
    svg = draw_svg(blocks_of(folder, name)).replace("</title>", backdrop, 1)
    (folder / f"{name}.svg").write_text(svg, encoding="utf-8")


def main(folder: Path) -> None:
    """A block counts as the same if both pages have just one of its name and role."""
    pairs = [(site, "first", other) for site in PAGES for other in ("again", "sibling", "narrow")]
    same: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for site, one, other in [*pairs, *((site, "short", "grown") for site in FEEDS)]:
        ids = []
        for blocks in (blocks_of(folder, f"{site}.{one}"), blocks_of(folder, f"{site}.{other}")):
            namesakes = Counter((block.name, block.role) for block in blocks)
            ids.append({key: block.id for block in blocks if namesakes[key := (block.name, block.role)] == 1})
        for key in ids[0].keys() & ids[1].keys():
            total[other] += 1
            same[other] += ids[0][key] == ids[1][key]
            if ids[0][key] != ids[1][key]:
                print(f"{site}, {other}: {key} has another id")
    for kind in total:
        print(f"{kind}: {same[kind]} of {total[kind]} blocks keep their ids")
    for site in PAGES:
        draw(folder, f"{site}.first")
        draw(folder, f"{site}.other")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
