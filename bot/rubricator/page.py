"""What a source hands over: a page, and what must be known of its wiki to read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Site:
    language: str = "en"
    # Lower-case names and aliases. MediaWiki's built-in English names need not be listed.
    namespaces: Mapping[str, int] = field(default_factory=dict)
    capitalises_titles: bool = True


@dataclass(frozen=True)
class Page:
    title: str  # empty for a draft that has none yet
    text: str  # line breaks are "\n"
    site: Site = field(default_factory=Site)
    revision: int | None = None
