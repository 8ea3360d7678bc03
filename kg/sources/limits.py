"""Defaults that the interfaces show without loading the code that uses them."""

# A search with more works is more often a slip than a wish. OpenAlex gives about as many in a day without a key.
MAX_WORKS = 100_000
