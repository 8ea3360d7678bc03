MATCH (graph:Byline)
RETURN graph.revision AS revision, graph.resolvedRevision AS resolvedRevision, graph.method AS method, graph.seed AS seed,
       COUNT { (:Author) } AS authors, EXISTS { MATCH (a:Author) WHERE a.stale } AS stale
