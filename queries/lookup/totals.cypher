MATCH (graph:Byline)
RETURN COUNT { (:Record) } AS records, COUNT { (:Paper) } AS papers, COUNT { (:Mention) } AS mentions,
       COUNT { (a:Author) WHERE a.paperCount > 0 } AS authors, COUNT { (:Institution) } AS institutions,
       COUNT { (:Venue) } AS venues, COUNT { (:Group) } AS groups, COUNT { (:Topic) } AS topics,
       COUNT { (:Correction) } AS corrections, graph.revision > graph.resolvedRevision AS pending
