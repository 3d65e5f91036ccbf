"""The spelling of "References" and its like."""

from difflib import get_close_matches

from rubricator.detect.style.usage import Context

_MOST_PROSE = 25  # words; a section with more is about something
_SLIP = 0.88


def closing_section(text: str, context: Context) -> str:
    reading, written = context.reading, text.lower()
    closing = reading.language.rules.closing
    names = {name.lower(): name for name in closing}
    if written in names:
        return names[written]
    body = context.section.body
    if body.words > _MOST_PROSE or "{|" in body.markup or not _is_among_the_last(context):
        return text
    for name, spellings in closing.items():
        if written in spellings:
            return name
    alike = [name for name in names if name[0] == written[0] and abs(len(name) - len(written)) <= 2]
    close = get_close_matches(written, alike, n=1, cutoff=_SLIP)
    if not close or reading.language.rules.fullmatch("accepted_closing", text):
        return text
    return names[close[0]]


def _is_among_the_last(context: Context) -> bool:
    section, sections = context.section, context.reading.article.sections
    later = (other for other in sections if other.line > section.line and not other.closing)
    return (section.closing or not context.parent) and all(other.body.words <= _MOST_PROSE for other in later)
