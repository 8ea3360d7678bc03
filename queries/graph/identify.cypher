MATCH (graph:Byline)
RETURN graph.id AS id, graph.format AS format, graph.schema AS schema,
       graph.migratingFrom AS migratingFrom, graph.migratedUpTo AS migratedUpTo
