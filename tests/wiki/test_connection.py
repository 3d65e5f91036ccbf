import time

import pytest
from pywikibot.comms.http import session

from rubricator.errors import RubricatorError
from rubricator.sources.wiki import connection
from rubricator.sources.wiki.articles import read_articles
from rubricator.sources.wiki.wiki import connect
from support.mediawiki import BOT, PRIVATE
from support.proxy import Fault

READ = {"titles": "Main Page"}
JSON = {"Content-Type": "application/json"}


def main_page(live):
    [page] = read_articles(live, ["Main Page"])
    return page.text


def test_a_public_wiki_is_read_without_logging_in(proxy, account):
    assert main_page(connect(proxy.api_url))
    assert not proxy.matching(action="login")


def test_a_private_wiki_is_read_after_logging_in(wiki, account):
    with wiki.configured(PRIVATE):
        live = connect(wiki.api_url)
        assert main_page(live) == wiki.text("Main Page")
    assert live.connection.username() == BOT


@pytest.mark.parametrize("settings", ["", PRIVATE], ids=["public", "private"])
def test_an_expired_session_is_renewed(wiki, proxy, account, settings):
    with wiki.configured(settings):
        live = connect(proxy.api_url)
        live.connection.login()
        logins = len(proxy.matching(action="login"))
        session.cookies.clear()
        assert main_page(live)
    assert len(proxy.matching(action="login")) == logins + 1


def test_a_private_wiki_without_an_account(wiki):
    with (
        wiki.configured(PRIVATE),
        pytest.raises(RubricatorError, match=r"needs an account.*RUBRICATOR_LOGIN"),
    ):
        connect(wiki.api_url)


def test_a_wrong_password_is_tried_once_and_not_shown(wiki, proxy, account, monkeypatch):
    monkeypatch.setenv("RUBRICATOR_PASSWORD", "v" * 32)
    with wiki.configured(PRIVATE), pytest.raises(RubricatorError, match="cannot log in as") as failure:
        connect(proxy.api_url)
    assert "vvvv" not in str(failure.value)
    assert len(proxy.matching(action="login")) == 1


def test_half_an_account(wiki, monkeypatch):
    monkeypatch.setenv("RUBRICATOR_LOGIN", BOT)
    with pytest.raises(RubricatorError, match="RUBRICATOR_PASSWORD is not set"):
        connect(wiki.api_url).connection.login()


@pytest.mark.parametrize(
    "fault",
    [
        Fault(READ),
        Fault(READ, status=503),
        Fault(READ, status=429, headers=JSON | {"Retry-After": "Fri, 01 Jan 2027 00:00:00 GMT"}, body=b"{}"),
        Fault(READ, status=200, headers=JSON | {"MediaWiki-API-Error": "maxlag"}, body=b"{}"),
    ],
    ids=["dropped", "503", "429", "maxlag"],
)
def test_a_passing_fault_is_waited_out(wiki, proxy, fault):
    proxy.faults.append(fault)
    assert main_page(connect(proxy.api_url)) == wiki.text("Main Page")
    assert len(proxy.matching(**READ)) == 2


def test_retry_after_is_obeyed(proxy):
    live = connect(proxy.api_url)
    proxy.faults.append(Fault(READ, status=429, headers={"Retry-After": "2"}))
    started = time.monotonic()
    assert main_page(live)
    assert time.monotonic() - started >= 2


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (Fault(READ, status=429, headers={"Retry-After": "3600"}), "too busy"),
        (Fault(READ, status=502, times=99), "HTTP 502"),
        (Fault(READ, status=403), "HTTP 403"),
        (Fault(READ, status=200, headers=JSON, body=b"{}"), "no query result"),
        (Fault(READ, status=200, headers=JSON, body=b'{"query": {'), "broken replies"),
    ],
    ids=["long wait", "502", "403", "empty", "cut short"],
)
def test_a_lasting_fault_is_named(proxy, monkeypatch, fault, cause):
    monkeypatch.setattr(connection, "PATIENCE", 1)
    proxy.faults.append(fault)
    with pytest.raises(RubricatorError, match=cause):
        main_page(connect(proxy.api_url))


def test_every_request_names_the_operator(proxy, monkeypatch):
    monkeypatch.setenv("RUBRICATOR_CONTACT", "Zoë {ops} <ops@example.org>")
    main_page(connect(proxy.api_url))
    [agent] = proxy.user_agents
    assert agent.startswith("Rubricator/")
    assert "<ops@example.org>" in agent
