"""The default method: boosted trees score pairs of mentions, then pairs of clusters."""
