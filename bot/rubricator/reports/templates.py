"""Jinja templates that escape everything they are given, for the report and the web page."""

from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from rubricator.reports.phrases import interface_language, phrase, phrases


def load_template(package: str, name: str, language: str) -> Template:
    loader = PackageLoader(package, "assets")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    known = {
        "language": interface_language(language),
        "phrases": phrases(language),
        "say": partial(phrase, language),
    }
    return environment.get_template(name, globals=known)
