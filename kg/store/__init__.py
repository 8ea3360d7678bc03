"""The graph in Neo4j: connecting to it, writing to it and reading from it."""
