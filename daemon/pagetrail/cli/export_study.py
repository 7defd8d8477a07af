"""The part of `export` that makes a study bundle, and lets the participant check it."""

import sys
from collections.abc import Callable

import click

from pagetrail.cli.output import say, warn
from pagetrail.errors import PagetrailError
from pagetrail.exchange.choosing import StudyScope
from pagetrail.exchange.review import texts_by_address
from pagetrail.exchange.study import Bundle
from pagetrail.printable import printable
from pagetrail.wording import counted, quoted

_CHOICES = "[t]ext again, [l]eave pages out, [b]lank words, [w]rite the bundle, or [q]uit"
_MOST_LISTED = 20


def review(choice: StudyScope, make_bundle: Callable[[], Bundle]) -> None:
    """Changes the choice as the participant asks, until they accept the bundle."""
    answer = "t"
    while answer != "w":
        bundle = make_bundle()
        pages = texts_by_address(bundle.lines())
        if answer in ("t", "b"):
            _show_text(pages)
        warn(f"The bundle holds {counted(len(pages), 'page')}:")
        for number, url in enumerate(pages, 1):
            warn(f"{number:5}  {url}")
        for miss in _misses(bundle):
            warn(f"warning: {miss}")
        warn_of_shortfalls(bundle)
        answers = click.Choice([*"tlbwq", "y", "n"], case_sensitive=False)
        answer = click.prompt(_CHOICES, type=answers, show_choices=False, err=True).replace("y", "w")
        if answer in ("q", "n"):
            raise click.Abort
        if answer == "b":
            choice.words.append(click.prompt("Words to blank", err=True))
        elif answer == "l":
            for url in _ask_for_pages(list(pages)):
                choice.left_out_exactly |= bundle.stored_addresses[url]


def refuse_misses(bundle: Bundle) -> None:
    """A misspelt word or address would leave in the bundle what the participant believes to be gone."""
    if misses := _misses(bundle):
        raise PagetrailError(f"{'; '.join(misses)}. Nothing was written. Correct that, or look without --yes.")


def warn_of_shortfalls(bundle: Bundle) -> None:
    for site in bundle.sites_with_words():
        warn(f"warning: the site's name {site} holds a word to blank, and stays. Leave the site out to be rid of it.")
    if addresses := sorted(bundle.with_unknown_frames):
        warn(
            f"warning: {counted(len(addresses), 'size-capped page')} had frames that may have shown other addresses."
            " The names and values that may have come from those are left out:"
        )
        for address in addresses[:_MOST_LISTED]:
            warn(f"       {address}")


def _misses(bundle: Bundle) -> list[str]:
    words = [f"{quoted(word)} matches no word in the bundle" for word in bundle.unmatched_words()]
    return words + [f"--leave-out {address} matches no page" for address in bundle.unmatched_addresses()]


def _ask_for_pages(urls: list[str]) -> list[str]:
    numbered = {str(number): url for number, url in enumerate(urls, 1)}
    chosen = click.prompt("Numbers of the pages to leave out", err=True).replace(",", " ").split()
    for unknown in (number for number in chosen if number not in numbered):
        warn(f"warning: {quoted(unknown)} matches no page. Give numbers from 1 to {len(urls)}, such as 2 5.")
    return [numbered[number] for number in chosen if number in numbered]


def _show_text(pages: dict[str, list[str]]) -> None:
    """Hidden text and attributes too. What several pages share is shown once."""
    lines = (line for url, texts in pages.items() for line in (f"== {url}", *(f"   {text}" for text in texts)))
    if sys.stdout.isatty():
        click.echo_via_pager(f"{printable(line)}\n" for line in lines)
    else:
        for line in lines:
            say(line)
