"""Suggests section headings for MediaWiki articles."""
