"""The `rubricator` command. A command imports what is slow to load only once it runs."""

import os
from collections.abc import Sequence

import click

from rubricator.cli.evaluate import evaluate
from rubricator.cli.post import post
from rubricator.cli.status import COULD_NOT_START, INTERRUPTED
from rubricator.cli.suggest import suggest
from rubricator.cli.terminal import tell
from rubricator.cli.train import train
from rubricator.errors import RubricatorError


@click.group(
    commands=[suggest, post, train, evaluate], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="rubricator", prog_name="Rubricator")
def rubricator() -> None:
    """Suggest section headings for MediaWiki articles."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit status."""
    # The matrices are small: more threads only spin, and would make training depend on the machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        return rubricator.main(arguments, prog_name="rubricator", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as help_text:
        help_text.show()
    except click.ClickException as error:
        tell(error.format_message())
    except RubricatorError as error:
        tell(str(error))
    except click.Abort:
        tell("interrupted")
        return INTERRUPTED
    return COULD_NOT_START
