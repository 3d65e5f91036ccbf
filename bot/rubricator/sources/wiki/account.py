"""The bot's account, from the environment or from pywikibot's user-config.py."""

import os
import warnings
from dataclasses import dataclass, field
from types import SimpleNamespace
from urllib.parse import urlsplit

from pywikibot import config
from pywikibot.comms.http import get_authentication
from pywikibot.exceptions import UnknownFamilyError
from pywikibot.family import Family
from pywikibot.login import LoginManager
from pywikibot.tools import normalize_username

from rubricator.errors import RubricatorError

HOW_TO_GIVE_ONE = "set RUBRICATOR_LOGIN and RUBRICATOR_PASSWORD, or name the account in user-config.py"
OAUTH_VARIABLES = tuple(
    f"RUBRICATOR_OAUTH_{name}"
    for name in ("CONSUMER_TOKEN", "CONSUMER_SECRET", "ACCESS_TOKEN", "ACCESS_SECRET")
)


@dataclass(frozen=True)
class Account:
    login: str  # "Bot@name" for a bot password
    password: str = field(repr=False)

    @property
    def user(self) -> str:
        return str(normalize_username(self.login.partition("@")[0]))


@dataclass(frozen=True)
class OAuthTokens:
    """Of an owner-only OAuth 1.0a consumer, in the order of `OAUTH_VARIABLES`."""

    tokens: tuple[str, ...] = field(repr=False)


def find_account(api_url: str) -> Account | OAuthTokens | None:
    if tokens := _all_or_none(*OAUTH_VARIABLES):
        return OAuthTokens(tuple(token.strip() for token in tokens))
    if given := _all_or_none("RUBRICATOR_LOGIN", "RUBRICATOR_PASSWORD"):
        return Account(given[0].strip(), given[1].strip("\r\n"))
    if len(configured := get_authentication(api_url) or ()) == len(OAUTH_VARIABLES):
        return OAuthTokens(tuple(configured))
    return _configured_account(urlsplit(api_url).netloc)


def _all_or_none(*variables: str) -> list[str]:
    missing = [name for name in variables if not os.environ.get(name, "").strip()]
    if 0 < len(missing) < len(variables):
        raise RubricatorError(f"{missing[0]} is not set")
    return [] if missing else [os.environ[name] for name in variables]


def _configured_account(host: str) -> Account | None:
    family, code = _family_and_code(host)
    names = config.usernames.get("*", {}) | config.usernames.get(family, {})
    user = normalize_username(names.get(code) or names.get("*"))
    if not user:
        return None
    # The password file's reader looks at no more of a site than this, and a real one would send requests.
    site = SimpleNamespace(code=code, family=SimpleNamespace(name=family))
    try:
        with warnings.catch_warnings(action="ignore"):  # one about a malformed line quotes the password
            entry = LoginManager(site=site, user=user)
    except (OSError, ValueError, TypeError) as error:
        raise RubricatorError(f"cannot read the password file {config.password_file}: {error}") from None
    if not entry.password:
        raise RubricatorError(
            f"user-config.py names the account {user}, but no password_file has its password"
        )
    return Account(entry.login_name, entry.password)


def _family_and_code(host: str) -> tuple[str, str]:
    """What user-config.py calls the wiki on this host, such as ("wikipedia", "en")."""
    for family in [name for name in config.usernames if name != "*"]:
        try:
            hosts = Family.load(family).langs
        except UnknownFamilyError:
            raise RubricatorError(
                f"user-config.py has an account for the unknown family {family}; add it to family_files"
            ) from None
        for code, family_host in hosts.items():
            if family_host == host:
                return family, code
    return "*", "*"
