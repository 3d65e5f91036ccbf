"""Runs the detectors that follow rules and need no model."""

from collections.abc import Collection
from datetime import date

from rubricator.detect.dated import dated_headings
from rubricator.detect.rules import UNIVERSAL_RULES
from rubricator.detect.style.findings import Proofs, style_faults
from rubricator.detect.years import outgrown_years
from rubricator.findings import Finding
from rubricator.naming import Namer
from rubricator.place import Reading


def findings_by_rule(
    reading: Reading, namer: Namer, today: date | None, disabled: Collection[str] = ()
) -> list[Finding]:
    """Without a date, nothing is dated. Every suggestion has the heading's faults of form mended."""
    proofs = Proofs(reading, reading.language.rules.followed.union(UNIVERSAL_RULES).difference(disabled))
    return [
        *outgrown_years(proofs),
        *(dated_headings(proofs, today) if today else ()),
        *style_faults(proofs, namer),
    ]
