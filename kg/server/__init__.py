"""The local Neo4j server: fetching it, running it and backing it up."""
