MATCH (graph:Byline)
REMOVE graph.migratingFrom, graph.migratedUpTo
