"""Indexes on disk, which reach any page or part of an XML export without reading up to it."""
