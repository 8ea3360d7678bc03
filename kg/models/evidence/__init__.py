"""Direct evidence on whether two mentions, or two clusters of them, are one person."""
