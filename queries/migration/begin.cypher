// From here on an older Byline refuses the graph, and this one finishes the migration before it does anything else.
// `migratedUpTo` is the id of the last paper that is done.
MATCH (graph:Byline) WHERE graph.format < $format
SET graph.migratingFrom = coalesce(graph.migratingFrom, graph.format), graph.migratedUpTo = '',
    graph.format = $format, graph.linkedRevision = 0, graph.institutionsRevision = -1
