"""Words, tags and sentences."""
