"""Reviews made to order, for the code that reports and posts them."""

from rubricator.findings import Finding, Suggestion


def finding(line=1, heading=None, suggestions=(("Early life", 0.6),), level=2, **fields):
    defaults = {
        "kind": "stale" if heading else "untitled",
        "confidence": 0.9,
        "post": True,
        "reason": "The text is about something else.",
        "opening": "Marsh was born in Leeds…",
    }
    offered = tuple(Suggestion(text, level, confidence) for text, confidence in suggestions)
    return Finding(line=line, heading=heading, suggestions=offered, **defaults | fields)
