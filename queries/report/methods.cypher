MATCH (graph:Byline)
RETURN graph.method AS method, graph.seed AS seed, graph.revision > graph.resolvedRevision AS pending,
       COUNT { (:Record) } AS records, COUNT { (:Paper) } AS papers, COUNT { (:Mention)-[:IS]->() } AS mentions,
       COUNT { (a:Author) WHERE a.paperCount > 0 } AS authors,
       COLLECT {
         MATCH (r:Record)
         UNWIND r.files AS file
         WITH file, r.source AS source, count(*) AS records
         RETURN [file, source, records] ORDER BY records DESC, file, source
       } AS inputs,
       COLLECT {
         MATCH (c:Correction) WHERE coalesce(c.undoneBy, '') = '' AND coalesce(c.undoneWhen, '') = ''
         RETURN c.kind
       } AS corrections
