"""A stand-in for MediaWiki's OAuth extension, which Debian does not package.

It checks each signature by RFC 5849 with the standard library alone, and passes a request that is rightly
signed on to the real wiki in one lasting session of the bot's.
"""

import base64
import hmac
import re
from urllib.parse import parse_qsl, quote, unquote, urlsplit

import requests

from support.mediawiki import BOT_LOGIN, BOT_PASSWORD
from support.proxy import api_error

TOKENS = {
    "CONSUMER_TOKEN": "consumer-token",
    "CONSUMER_SECRET": "consumer/secret",
    "ACCESS_TOKEN": "access-token",
    "ACCESS_SECRET": "access+secret",
}


def oauth_gate(wiki):
    session, nonces = requests.Session(), set()
    asked = session.get(wiki.api_url, params="action=query&meta=tokens&type=login&format=json").json()
    login = {
        "lgname": BOT_LOGIN,
        "lgpassword": BOT_PASSWORD,
        "lgtoken": asked["query"]["tokens"]["logintoken"],
    }
    session.post(wiki.api_url, data={"action": "login", "format": "json"} | login)

    def gate(method, url, body, headers):
        headers.pop("Cookie", None)
        if "Authorization" not in headers:
            return None
        fields = {
            name: unquote(value) for name, value in re.findall(r'(\w+)="(.*?)"', headers["Authorization"])
        }
        signature = fields.pop("oauth_signature")
        known = (fields["oauth_consumer_key"], fields["oauth_token"]) == ("consumer-token", "access-token")
        if not known or fields["oauth_nonce"] in nonces or signature != _signature(method, url, body, fields):
            return api_error({}, "mwoauth-invalid-authorization", "Invalid signature")
        nonces.add(fields["oauth_nonce"])
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in session.cookies.items())
        return None

    return gate


def _signature(method, url, body, fields):
    def encoded(*texts):
        return tuple(quote(text, safe="") for text in texts)

    sent = parse_qsl(f"{urlsplit(url).query}&{body.decode()}", keep_blank_values=True)
    parameters = "&".join(map("=".join, sorted(encoded(*pair) for pair in [*sent, *fields.items()])))
    text = "&".join(encoded(method, url.partition("?")[0], parameters))
    key = "&".join(encoded(TOKENS["CONSUMER_SECRET"], TOKENS["ACCESS_SECRET"]))
    return base64.b64encode(hmac.digest(key.encode(), text.encode(), "sha1")).decode()
