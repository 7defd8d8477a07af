"""The part of `export` that shows a study bundle to the participant, and asks what to change."""

import sys

import click

from pagetrail.api.studies import Shortfalls, StudyDraft
from pagetrail.cli.output import say, warn
from pagetrail.printable import printable
from pagetrail.wording import counted, quoted

_CHOICES = "[t]ext again, [l]eave pages out, [b]lank words, [w]rite the bundle, or [q]uit"
_MOST_LISTED = 20


def review_until_accepted(draft: StudyDraft) -> None:
    """Shows the draft and changes it as the participant asks, until they accept it or quit."""
    answer = "t"
    while answer != "w":
        review = draft.review()
        if answer in ("t", "b"):
            _show_text(review.pages)
        warn(f"The bundle holds {counted(len(review.pages), 'page')}:")
        for number, url in enumerate(review.pages, 1):
            warn(f"{number:5}  {url}")
        for miss in review.misses:
            warn(f"warning: {miss}")
        warn_of_shortfalls(review.shortfalls)
        answer = _ask_what_next()
        if answer == "b":
            draft.blank(click.prompt("Words to blank", err=True))
        elif answer == "l":
            draft.leave_out(_ask_for_pages(list(review.pages)))


def warn_of_shortfalls(shortfalls: Shortfalls) -> None:
    for site in shortfalls.sites_with_words:
        warn(f"warning: the site's name {site} holds a word to blank, and stays. Leave the site out to be rid of it.")
    if addresses := shortfalls.pages_with_unknown_frames:
        warn(
            f"warning: {counted(len(addresses), 'size-capped page')} had frames that may have shown other addresses."
            " The names and values that may have come from those are left out:"
        )
        for address in addresses[:_MOST_LISTED]:
            warn(f"       {address}")


def _ask_what_next() -> str:
    """The letter of one of the choices. Yes is taken for writing, and no for quitting."""
    answers = click.Choice([*"tlbwq", "y", "n"], case_sensitive=False)
    answer: str = click.prompt(_CHOICES, type=answers, show_choices=False, err=True)
    if answer in ("q", "n"):
        raise click.Abort
    return "w" if answer == "y" else answer


def _ask_for_pages(urls: list[str]) -> list[str]:
    numbered = {str(number): url for number, url in enumerate(urls, 1)}
    chosen = click.prompt("Numbers of the pages to leave out", err=True).replace(",", " ").split()
    for unknown in (number for number in chosen if number not in numbered):
        warn(f"warning: {quoted(unknown)} matches no page. Give numbers from 1 to {len(urls)}, such as 2 5.")
    return [numbered[number] for number in chosen if number in numbered]


def _show_text(pages: dict[str, list[str]]) -> None:
    """Prints all the bundle's words, through a pager on a terminal."""
    lines = (line for url, texts in pages.items() for line in (f"== {url}", *(f"   {text}" for text in texts)))
    if sys.stdout.isatty():
        click.echo_via_pager(f"{printable(line)}\n" for line in lines)
    else:
        for line in lines:
            say(line)
