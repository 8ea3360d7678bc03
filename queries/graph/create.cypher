// The keys are unique, so two commands that start at once make one graph.
MERGE (graph:Byline {key: 'graph'})
  ON CREATE SET graph.id = randomUUID(), graph.format = $format, graph.revision = 0, graph.resolvedRevision = 0
SET graph.schema = $schema
MERGE (:BylineLease {part: 'lock'})
MERGE (:BylineLease {part: 'token'})
