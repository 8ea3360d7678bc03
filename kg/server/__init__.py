"""The local Neo4j server and its workspace: fetching it, starting it and stopping it."""
