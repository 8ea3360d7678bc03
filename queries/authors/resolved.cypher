// `resolveRun` tells a run that computes outside the lease whether another has written since it began.
MATCH (graph:Byline)
SET graph.resolvedRevision = $revision, graph.resolveRun = $run, graph.method = $method, graph.seed = $seed,
    graph.sourceIds = $source_ids
