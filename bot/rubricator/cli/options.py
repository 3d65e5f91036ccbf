"""Options that several commands share."""

from pathlib import Path

import click

from rubricator.detect.rules import RULES

DUMP_PATH = click.Path(exists=True, dir_okay=False, path_type=Path)

pages_argument = click.argument("names", metavar="[TITLE|URL]...", nargs=-1)
wiki_option = click.option(
    "--wiki",
    "address",
    metavar="WIKI",
    help="The wiki's host name, or the URL of an article or of api.php. A pasted URL implies it.",
)
category_option = click.option(
    "--category", metavar="NAME", help="Read every article in this category and its subcategories."
)
model_option = click.option(
    "--model",
    type=click.Path(exists=True, path_type=Path),
    help="A model made by `rubricator train`, in place of the shipped one.",
)
spacy_option = click.option(
    "--spacy", metavar="PIPELINE", help="Tag words with this spaCy pipeline, by name or path."
)
without_option = click.option(
    "--without",
    "disabled_rules",
    type=click.Choice(RULES),
    metavar="RULE",
    multiple=True,
    help=f"Switch off a rule. Repeatable. The rules: {', '.join(RULES)}.",
)
