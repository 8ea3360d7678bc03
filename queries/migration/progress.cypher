MATCH (graph:Byline)
SET graph.migratedUpTo = $paper
