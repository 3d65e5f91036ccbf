"""What a user can choose about a review."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

METHODS = ("default", "lopez", "hu", "hu-linear", "hu-bayes", "hu-svr", "hu-forest")


@dataclass(frozen=True)
class Options:
    method: str = "default"
    explain: bool = False
    model: Path | None = None  # a folder written by `rubricator train`; the shipped model otherwise
    spacy: str | None = None  # a pipeline to tag with, by name or path
    today: date | None = None  # the day of the run where it is not given
    disabled_rules: frozenset[str] = frozenset()
    language: str | None = None  # in place of what the source says
    jobs: int | None = 1  # worker processes; None for as many as the cores and the memory allow
    scheduler: str | None = None  # the address of a Dask scheduler, whose workers take their place
