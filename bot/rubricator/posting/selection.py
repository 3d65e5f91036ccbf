"""A post is stricter than a report: it carries only what is likely to be accepted."""

from dataclasses import replace

from rubricator.findings import Finding, Review, is_style_alone

MOST_UNASKED = 5
MOST_ASKED = 10
LEAST_CONFIDENCE = 0.1  # weaker suggestions read as noise


def findings_to_post(review: Review, *, asked: bool) -> list[Finding]:
    """The strongest findings, in the article's order, each with only its likely suggestions."""
    findings = []
    for finding in review.findings:
        likely = tuple(each for each in finding.suggestions if each.confidence >= LEAST_CONFIDENCE)
        if (likely or finding.mend != "name") and (asked or finding.post):
            findings.append(replace(finding, suggestions=likely))
    if not asked and is_style_alone(findings):
        return []
    # A rule of form is always sure of itself, and would crowd out what matters more.
    findings.sort(key=lambda each: (each.kind != "style", each.post, each.confidence), reverse=True)
    kept = findings[: MOST_ASKED if asked else MOST_UNASKED]
    return sorted(kept, key=lambda finding: (finding.line, finding.column or 0))
