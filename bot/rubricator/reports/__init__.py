"""Reviews in the forms that `suggest` prints."""
