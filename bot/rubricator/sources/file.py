"""A page from a file of wikitext, or from standard input."""

import sys
import unicodedata
from pathlib import Path

from rubricator.errors import RubricatorError
from rubricator.page import Page, Site
from rubricator.wikitext.article import MAX_CHARACTERS


def read_file(path: str, title: str | None, language: str | None) -> Page:
    """A file is named after itself; standard input has no title unless it is given one."""
    piped = path == "-"
    name = "standard input" if piped else path
    try:
        if piped:
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="strict", newline=None)  # type: ignore[union-attr]
            text = sys.stdin.read(MAX_CHARACTERS + 1)
        else:
            with Path(path).open(encoding="utf-8-sig") as file:
                text = file.read(MAX_CHARACTERS + 1)
    except UnicodeDecodeError as error:
        raise RubricatorError(f"{name} is not UTF-8 text; save it as UTF-8") from error
    except OSError as error:
        raise RubricatorError(f"cannot read {name}: {error.strerror}") from error
    if "\0" in text:
        raise RubricatorError(f"{name} is not UTF-8 text (it holds NUL bytes); save it as UTF-8")
    if text.lstrip().startswith(("<mediawiki", "<?xml")):
        raise RubricatorError(f"{name} is XML, not wikitext; read an export with --dump")
    if title is None:
        title = "" if piped else Path(path).stem.replace("_", " ")
    # MediaWiki normalises to NFC when it saves.
    return Page(title, unicodedata.normalize("NFC", text), Site(language or "en"))
