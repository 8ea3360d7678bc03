"""Making the shipped lexicon and ranker of `kg.text.institutions`."""
