"""Names, words, identifiers and institutions, each parsed in one place."""
