MATCH (graph:Byline)
RETURN graph.revision AS revision, graph.resolvedRevision AS resolved_revision, graph.resolveRun AS run,
       graph.method AS method, graph.seed AS seed, coalesce(graph.sourceIds, true) AS source_ids,
       COUNT { (:Paper) } AS papers, COUNT { (:Author) } AS authors, COUNT { (:RetiredAuthor) } AS retired,
       EXISTS { MATCH (a:Author) WHERE a.stale = true } AS stale
