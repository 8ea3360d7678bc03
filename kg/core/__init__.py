"""What every other package builds on: errors, progress, arrays, threads and the named Cypher queries."""
