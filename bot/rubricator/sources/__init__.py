"""Where pages and their neighbours come from."""
