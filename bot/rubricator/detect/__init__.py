"""Detectors, one for each kind of finding."""
