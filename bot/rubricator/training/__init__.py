"""Fitting and evaluating models. Only the command line imports this."""
