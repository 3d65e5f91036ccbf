"""A live MediaWiki, reached through pywikibot. Nothing else reads the API."""

import logging
import traceback

from rubricator.errors import RubricatorError

# Failures reach the user as exceptions of one line; pywikibot's log would add tracebacks and requests.
logging.getLogger("pywiki").disabled = True

try:
    import pywikibot  # noqa: F401 (this runs the operator's user-config.py)
except Exception as error:
    # Only the place is shown, since the text of the line may be a secret.
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    for file, line in places:
        if file.endswith("user-config.py"):
            raise RubricatorError(f"cannot load {file}: {type(error).__name__} on line {line}") from None
    raise
