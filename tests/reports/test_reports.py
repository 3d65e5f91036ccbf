import json
import re
from dataclasses import replace

from rubricator.findings import IncomingLink, OutlineEntry, Review, Suggestion
from rubricator.reports.jsonl import jsonl_report
from rubricator.reports.text import text_report
from support.reviews import finding

MILL = Review(
    "Alder Mill",
    812,
    outline=(OutlineEntry(9, 2, "Overview", 1200), OutlineEntry(14, 3, "", 1)),
    findings=(
        finding(3, suggestions=[("History", 0.4), ("Origins", 0.1)], post=False, reason="No heading."),
        finding(9, "Overview", [("1911 fire", 0.55)], reason="The section is now about the 1911 fire."),
    ),
)
HOSTILE = "[bold red]x[/] :smile: \x1b[2J\x9b\x07\u202e\u2028\n\udcff é"


def everywhere(text):
    explained = Suggestion(text, 2, 0.5, text)
    findings = [
        replace(finding(1, heading, reason=text, opening=text), suggestions=(explained,))
        for heading in (None, text)
    ]
    outline = (OutlineEntry(1, 6, text, 3),)
    return Review(text, outline=outline, findings=tuple(findings), titles=(explained,), note=text, error=text)


def test_jsonl_has_the_documented_shape():
    record = json.loads(jsonl_report(replace(MILL, outline=MILL.outline[:1], findings=MILL.findings[1:])))
    assert record == {
        "title": "Alder Mill",
        "revision": 812,
        "outline": [{"line": 9, "level": 2, "heading": "Overview"}],
        "findings": [
            {
                "kind": "stale",
                "line": 9,
                "heading": "Overview",
                "confidence": 0.9,
                "post": True,
                "reason": "The section is now about the 1911 fire.",
                "suggestions": [{"heading": "1911 fire", "level": 2, "confidence": 0.55}],
            }
        ],
    }


def test_jsonl_says_why_a_page_was_passed_over():
    assert json.loads(jsonl_report(Review("Mills", skipped="list")))["skipped"] == "list"


def test_jsonl_is_one_line_that_keeps_any_text():
    [line] = jsonl_report(everywhere(HOSTILE)).encode().decode().splitlines()
    record = json.loads(line)
    assert (
        record["title"] == record["note"] == record["error"] == record["titles"][0]["explanation"] == HOSTILE
    )
    assert "é" in line
    assert not re.search("[\x1b\x9b]", line)


def test_text_puts_each_finding_in_its_place():
    assert text_report(MILL).splitlines() == [
        "Alder Mill  (revision 812, 2 findings)",
        "    3  (new heading above “Marsh was born in Leeds…”)",
        "         untitled, 90%: No heading.",
        "         1. History  40%",
        "         2. Origins  10%",
        "    9  Overview  1,200 words",
        "         stale, 90%, strong: The section is now about the 1911 fire.",
        "         1. 1911 fire  55%",
        "   14    (empty heading)  1 word",
        "",
    ]


LINKS = (
    IncomingLink("within", "Alder Mill", 30),
    IncomingLink("comment", "Weir links here", 9),
    IncomingLink("redirect", "Old mill"),
    IncomingLink("page", "Alder"),
)
ANCHOR = '<span id="Overview"></span>'
MENDS = replace(
    MILL,
    outline=(
        OutlineEntry(9, 2, "Overview", 0),
        OutlineEntry(14, 2, "Plans", 0),
        OutlineEntry(20, 2, "Site", 0),
    ),
    findings=(
        finding(3, column=40, level=3, post=False, reason="Long."),
        finding(5, "Youth", kind="style", replaces_line=True, rules=("bold-line",), reason="Bold."),
        finding(9, "Overview", level=3, reason="Drifted.", anchor=ANCHOR, incoming=LINKS, more_may_link=True),
        finding(14, "Plans", [], kind="dated", mend="update_text", reason="Past."),
        finding(20, "Site", [], kind="style", mend="remove", reason="Empty."),
    ),
)


def test_text_shows_every_kind_of_mend():
    assert text_report(MENDS).splitlines()[1:-1] == [
        "    3    (new heading at column 40, before “Marsh was born in Leeds…”)",
        "           untitled, 90%: Long.",
        "           1. Early life (level 3)  60%",
        "    5  (not a real heading: “Youth”)",
        "         style, 90%, strong: Bold.  [bold-line]",
        "         1. Early life  60%",
        "    9  Overview",
        "         stale, 90%, strong: Drifted.",
        "         1. Early life (level 3)  60%",
        "         Linked from: line 30, a comment on line 9 (“Weir links here”), the",
        "         redirect “Old mill”, “Alder”",
        "         Not every page that links to this article was read.",
        f"         To keep links working: {ANCHOR}",
        "   14  Plans",
        "         dated, 90%, strong: Past.",
        "         Update the text; the heading can stay.",
        "   20  Site",
        "         style, 90%, strong: Empty.",
        "         Remove the heading.",
    ]


def test_jsonl_shows_every_kind_of_mend():
    cut, bold, rename, dated, empty = json.loads(jsonl_report(MENDS))["findings"]
    assert (cut["column"], bold["replaces_line"], bold["rules"]) == (40, True, ["bold-line"])
    assert (dated["mend"], empty["mend"], rename["anchor"]) == ("update_text", "remove", ANCHOR)
    assert rename["incoming"][1:3] == [
        {"kind": "comment", "source": "Weir links here", "line": 9},
        {"kind": "redirect", "source": "Old mill"},
    ]


def test_text_says_when_there_is_nothing_to_do():
    assert text_report(Review("Mill")) == "Mill  (nothing to suggest)\n\n"
    assert text_report(Review("Mills", skipped="list")) == "Mills\n       Skipped: list\n\n"


def test_text_shows_markup_and_never_control_codes():
    report = text_report(everywhere(HOSTILE), width=200)
    assert report.count("[bold red]x[/] :smile:") == 13
    assert report.replace("\n", "").isprintable()


def test_text_fits_its_width():
    report = text_report(everywhere("a long heading " * 12 + "x" * 200))
    assert max(map(len, report.splitlines())) == 80


def test_styling_changes_nothing_but_the_style():
    styled = text_report(MILL, styled=True)
    assert "\x1b[" in styled
    assert re.sub(r"\x1b\[[\d;]*m", "", styled) == text_report(MILL)
