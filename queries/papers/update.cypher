// As `create`, for papers and mentions that may exist, and that `detach` has left bare.
// Without a $revision nothing counts as changed, and so nothing waits for the next resolve.
UNWIND $papers AS row
MERGE (p:Paper {id: row.id})
SET p += row {.title, .abstract, .year, .doi, .references, .type, .volume, .issue, .pages, .citedBy,
              .citedBySource, .blockingKeys, .sortKey, .spellings, .organisations},
    p.revision = coalesce($revision, p.revision)
FOREACH (r IN row.records | CREATE (record:Record)-[:OF]->(p) SET record = r)
WITH p, row
CALL (p, row) { UNWIND row.venues AS key MATCH (v:Venue {key: key}) CREATE (p)-[:PUBLISHED_IN]->(v) }
CALL (p, row) { UNWIND row.fields AS key MATCH (f:Field {key: key}) CREATE (p)-[:ABOUT]->(f) }
UNWIND row.mentions AS entry
MERGE (m:Mention {id: entry.id})
CREATE (m)-[:ON]->(p)
WITH m, entry
CALL (m, entry) {
  MATCH (m)-[:IS]->(a:Author) WHERE $revision IS NOT NULL AND coalesce(m.publishedName, m.name) <> entry.name
  SET a.stale = true
}
SET m += entry {.position, .reference, .name, .affiliations, .orcid, .unverifiedOrcid, .email, .collective,
                .sourceIds, .rors, publishedName: null}
WITH m, entry
MATCH (n:Name {text: entry.written})
CREATE (m)-[:NAMED]->(n)
