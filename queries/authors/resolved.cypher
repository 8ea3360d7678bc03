MATCH (graph:Byline)
SET graph.resolvedRevision = $revision, graph.method = $method, graph.seed = $seed
