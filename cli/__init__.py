"""The `byline` command. It parses, calls `kg` and presents."""
