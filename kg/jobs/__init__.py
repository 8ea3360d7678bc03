"""Whole jobs, such as import, resolve and export. Only these take the lease and string the other parts together."""
