"""Files, tables and fetchers, each read into records. `kg.sources.reading.read` is the entry point."""
