import re
import time

import pytest
import requests
from pywikibot import config
from pywikibot.comms.http import session

from rubricator.errors import RubricatorError
from rubricator.findings import Review
from rubricator.posting.writer import post_review, start_posting
from rubricator.sources.wiki.wiki import connect
from support.mediawiki import BOT, BOT_LOGIN, PRIVATE
from support.proxy import Fault
from support.reviews import finding

EDIT = {"action": "edit"}
HEADING = "== Section heading suggestions =="
EARLIER = "== Sources ==\nAre there more? ''Someone''"
SHUTOFF = f"User:{BOT}/Shutoff"


def reviewed(wiki, title, text="A lead.\n\nMarsh was born in Leeds.", findings=None):
    return Review(title, wiki.edit(title, text), findings=findings or (finding(3),))


@pytest.fixture
def review(wiki, title):
    return reviewed(wiki, title)


@pytest.fixture
def talk(title):
    return f"Talk:{title}"


@pytest.fixture
def post(proxy, account):
    def post(review, dry_run=False, asked=True):
        return post_review(start_posting(connect(proxy.api_url), dry_run=dry_run), review, asked=asked)

    return post


def before_the_first_edit(proxy, action):
    proxy.before = lambda request: (
        request.get("action") == "edit" and len(proxy.matching(**EDIT)) == 1 and action()
    )


def test_one_signed_thread_and_no_second(wiki, post, review, talk):
    wiki.edit(talk, EARLIER)
    edits = len(wiki.bot_edits())
    assert post(review).status == "posted"
    text = wiki.text(talk)
    assert text.startswith(f"{EARLIER}\n\n{HEADING}")
    assert re.search(rf"\[\[User:{BOT}\|.* \(UTC\)$", text)

    assert post(review).detail == "the talk page already has suggestions"
    latest, *older = wiki.bot_edits()
    assert (latest["title"], latest["minor"], len(older)) == (talk, False, edits)


def test_a_dry_run_gives_the_exact_text_and_saves_nothing(wiki, proxy, post, review, talk):
    draft = post(review, dry_run=True)
    assert not proxy.matching(**EDIT)
    post(review)
    assert wiki.text(talk).startswith(draft.detail.removesuffix("~~~~") + f"[[User:{BOT}|")


def test_a_dry_run_needs_no_account_but_a_post_does(wiki, review):
    with wiki.configured("$wgGroupPermissions['*']['edit'] = false;"):
        poster = start_posting(connect(wiki.api_url), dry_run=True)
        assert post_review(poster, review, asked=True).status == "drafted"
    with pytest.raises(RubricatorError, match="needs an account"):
        start_posting(connect(wiki.api_url), dry_run=False)


def test_a_private_wiki(wiki, post, review):
    with wiki.configured(PRIVATE):
        assert post(review).status == "posted"


def test_a_french_wiki(french_wiki, account):
    review = Review("Projet", french_wiki.edit("Projet", "Un texte."), "fr", findings=(finding(),))
    post_review(start_posting(connect(french_wiki.host), dry_run=False), review, asked=True)
    assert french_wiki.text("Discussion:Projet").startswith("== Suggestions de titres de section ==")


def test_a_draft_gets_its_own_talk_page_and_a_talk_page_gets_none(wiki, post, title):
    assert post(reviewed(wiki, f"User:Admin/{title}")).status == "posted"
    assert HEADING in wiki.text(f"User talk:Admin/{title}")
    assert post(reviewed(wiki, f"Talk:{title}")).detail == "this page has no talk page"


def test_a_weak_finding_is_posted_only_when_asked_for(wiki, post, title):
    review = reviewed(wiki, title, findings=(finding(post=False),))
    assert post(review, asked=False).status == "skipped"
    assert post(review, asked=True).status == "posted"


def test_edit_links_open_the_right_section(wiki, post, title):
    text = "Lead é.\n{{#if:|\n== Hidden ==\n}}\n== First ==\none\n== Second ==\ntwo\n\nthree"
    findings = (finding(1), finding(5, "First"), finding(10))
    draft = post(reviewed(wiki, f"{title} & ''100%'' ~~?", text, findings), dry_run=True).detail
    forms = [requests.get(url, timeout=60).text for url in re.findall(r"\[(http\S+) edit\]", draft)]
    first_lines = [re.search(r'name="wpTextbox1"[^>]*>(.*)', form)[1] for form in forms]
    assert first_lines == ["Lead é.", "== First ==", "== Second =="]


@pytest.mark.parametrize("talk_exists", [False, True])
@pytest.mark.parametrize("status", [None, 502])
def test_a_lost_reply_does_not_post_twice(wiki, proxy, post, review, talk, status, talk_exists):
    if talk_exists:
        wiki.edit(talk, EARLIER)
    proxy.faults.append(Fault(EDIT, status=status, reaches_wiki=True))
    assert post(review).status == "posted"
    assert wiki.text(talk).count(HEADING) == len(proxy.matching(**EDIT)) == 1


def test_an_edit_that_never_arrived_is_sent_again(wiki, proxy, post, review, talk):
    proxy.faults.append(Fault(EDIT, status=503))
    assert post(review).status == "posted"
    assert wiki.text(talk).count(HEADING) == 1


def test_an_edit_that_keeps_failing_is_given_up(wiki, proxy, post, review, talk):
    proxy.faults.append(Fault(EDIT, status=503, times=99))
    outcome = post(review)
    assert (outcome.status, len(proxy.matching(**EDIT))) == ("failed", 3)
    assert "HTTP 503" in outcome.detail


@pytest.mark.parametrize("talk_exists", [False, True])
def test_two_runs_at_once_leave_one_thread(wiki, proxy, post, review, talk, talk_exists):
    if talk_exists:
        wiki.edit(talk, EARLIER)
    before_the_first_edit(proxy, lambda: post(review))
    assert post(review).status == "skipped"
    assert wiki.text(talk).count(HEADING) == 1


@pytest.mark.parametrize("talk_exists", [False, True])
def test_a_comment_made_meanwhile_survives(wiki, proxy, post, review, talk, talk_exists):
    if talk_exists:
        wiki.edit(talk, EARLIER)
    before_the_first_edit(proxy, lambda: wiki.edit(talk, f"{EARLIER}\n:Yes."))
    assert post(review).status == "posted"
    assert wiki.text(talk).startswith(f"{EARLIER}\n:Yes.\n\n{HEADING}")


def test_an_expired_login_never_edits_logged_out(wiki, proxy, account, review, talk):
    poster = start_posting(connect(proxy.api_url), dry_run=False)
    session.cookies.clear()
    assert post_review(poster, review, asked=True).status == "posted"
    assert wiki.bot_edits()[0]["title"] == talk
    assert [edit["assert"] for edit in proxy.matching(**EDIT)] == ["user"]
    assert len(proxy.matching(action="login", lgname=BOT_LOGIN)) == 2


@pytest.mark.parametrize(
    ("text", "model", "reason"),
    [
        ("#REDIRECT [[Main Page]]", "wikitext", "is a redirect"),
        ("plain", "text", "not wikitext"),
        ("Hello <!-- unclosed", "wikitext", "would hide the post"),
        ("Hello <nowiki> unclosed", "wikitext", "would hide the post"),
        ("{{nobots}}", "wikitext", "talk page has opted out"),
        ("{{bots|deny=headingBot}}", "wikitext", "talk page has opted out"),
    ],
)
def test_talk_pages_that_are_left_alone(wiki, proxy, post, review, talk, text, model, reason):
    wiki.edit(talk, text, contentmodel=model)
    outcome = post(review)
    assert outcome.status == "skipped"
    assert reason in outcome.detail
    assert not proxy.matching(**EDIT)


@pytest.mark.parametrize("call", ["{{nobots}}", "{{Keep out}}", "{{Quiet}}", "{{Robots|deny=all}}"])
def test_an_opt_out_on_the_article_even_through_other_templates(wiki, post, title, call):
    wiki.edit("Template:Bots", "<noinclude>Documentation</noinclude>")
    wiki.edit("Template:Robots", "#REDIRECT [[Template:Bots]]")
    wiki.edit("Template:Keep out", "{{nobots}}")
    wiki.edit("Template:Quiet", "{{bots|deny=all}}")
    assert "article has opted out" in post(reviewed(wiki, title, f"Text. {call}")).detail


def test_an_article_that_changed_since_its_review(wiki, post, review):
    wiki.edit(review.title, "Rewritten.")
    assert "article changed" in post(review).detail


def test_a_protected_talk_page(wiki, post, review, talk):
    wiki.write("protect", title=talk, protections="create=sysop")
    outcome = post(review)
    assert (outcome.status, outcome.detail) == (
        "failed",
        "the bot may not edit the talk page (protectedpage)",
    )


def test_a_blocked_bot(wiki, post, review):
    wiki.write("block", user=BOT)
    try:
        assert post(review).detail == "the bot may not edit the talk page (blocked)"
    finally:
        wiki.write("unblock", user=BOT)


def test_a_read_only_wiki(wiki, proxy, account, review, talk):
    poster = start_posting(connect(proxy.api_url), dry_run=False)
    with wiki.configured("$wgReadOnly = 'Maintenance';"):
        outcome = post_review(poster, review, asked=True)
    assert outcome.status == "failed"
    assert "read-only" in outcome.detail


def test_a_captcha_fails_the_page_and_does_not_prompt(wiki, proxy, account, review):
    poster = start_posting(connect(proxy.api_url), dry_run=False)
    captcha = "wfLoadExtension('ConfirmEdit'); $wgCaptchaTriggers['create'] = true;"
    with wiki.configured(captcha + "$wgRevokePermissions['bot']['skipcaptcha'] = true;"):
        assert post_review(poster, review, asked=True).detail == "the wiki demands a CAPTCHA"


def test_the_shutoff_page_is_read_before_each_post(wiki, account, review, talk):
    poster = start_posting(connect(wiki.api_url), dry_run=False)
    wiki.edit(SHUTOFF, "Stop, please.")
    try:
        with pytest.raises(RubricatorError, match="has been stopped"):
            post_review(poster, review, asked=True)
        assert wiki.text(talk) is None
    finally:
        wiki.edit(SHUTOFF, "")
    assert post_review(poster, review, asked=True).status == "posted"


def test_edits_are_spaced(wiki, proxy, account, title, monkeypatch):
    monkeypatch.setattr(config, "put_throttle", 1.5)
    poster, times = start_posting(connect(proxy.api_url), dry_run=False), []
    proxy.before = lambda request: request.get("action") == "edit" and times.append(time.monotonic())
    for number in range(2):
        post_review(poster, reviewed(wiki, f"{title} {number}"), asked=True)
    assert times[1] - times[0] >= 1.4
