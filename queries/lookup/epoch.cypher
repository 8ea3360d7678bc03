MATCH (graph:Byline)
RETURN [graph.resolveRun, graph.resolvedRevision, COUNT { (:Record) }, COLLECT { MATCH (s:StaffMember) RETURN s.id ORDER BY s.id }] AS epoch,
       COUNT { (c:Correction) WHERE c.undoneBy IS NOT NULL } AS undone
