"""`rubricator post`"""

from pathlib import Path

import click

from rubricator.cli.options import (
    category_option,
    model_option,
    pages_argument,
    spacy_option,
    wiki_option,
    without_option,
)
from rubricator.cli.output import open_output, write
from rubricator.cli.status import counting_pages
from rubricator.cli.terminal import tell
from rubricator.options import Options
from rubricator.reports.printable import printable


@click.command(short_help="Leave suggestions on articles' talk pages.")
@pages_argument
@wiki_option
@category_option
@click.option("--dry-run", is_flag=True, help="Print each thread's wikitext and save nothing.")
@model_option
@spacy_option
@without_option
def post(
    names: tuple[str, ...],
    address: str | None,
    category: str | None,
    dry_run: bool,
    model: Path | None,
    spacy: str | None,
    disabled_rules: tuple[str, ...],
) -> None:
    """Leave one signed thread of suggestions on each article's talk page.

    An article named here gets every likely suggestion; one from a category gets only strong findings.
    A talk page that has a thread gets no second one. Articles are never edited.

    The account comes from RUBRICATOR_LOGIN and RUBRICATOR_PASSWORD, or from pywikibot's user-config.py.
    """
    if not names and category is None:
        raise click.UsageError("give a title, a URL or --category")

    from rubricator.cli.sources import open_wiki, reviewing, wiki_source
    from rubricator.posting.selection import findings_to_post
    from rubricator.posting.writer import post_review, start_posting

    wiki = open_wiki(address, names, category)
    poster = start_posting(wiki, dry_run=dry_run)
    source = wiki_source(wiki, names, category)
    options = Options(model=model, spacy=spacy, disabled_rules=frozenset(disabled_rules))
    with (
        counting_pages(summarise=category is not None) as tally,
        open_output("-") as stream,
        reviewing(source, options, lambda each: bool(findings_to_post(each, asked=bool(names)))) as reviews,
    ):
        for position, review in enumerate(reviews):
            outcome = post_review(poster, review, asked=position < len(names))
            if outcome.status == "drafted":
                write(stream, ("\n" if tally["drafted"] else "") + outcome.detail + "\n")
            elif outcome.status == "posted":
                write(stream, f"{printable(review.title)}: posted on {printable(outcome.detail)}\n")
            else:
                tell(f"{review.title}: {outcome.status}: {outcome.detail}")
            tally[outcome.status] += 1
