"""What a trained model knows, and how it scores candidate headings."""
