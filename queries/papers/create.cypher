// New papers, whose shared nodes exist.
UNWIND $papers AS row
CREATE (p:Paper {
  id: row.id, title: row.title, abstract: row.abstract, year: row.year, doi: row.doi, references: row.references,
  type: row.type, volume: row.volume, issue: row.issue, pages: row.pages, citedBy: row.citedBy,
  citedBySource: row.citedBySource, blockingKeys: row.blockingKeys, sortKey: row.sortKey, revision: $revision,
  spellings: row.spellings, organisations: row.organisations
})
FOREACH (r IN row.records |
  CREATE (:Record {
    key: r.key, source: r.source, id: r.id, doi: r.doi, files: r.files, digest: r.digest, json: r.json,
    mentions: r.mentions, abstract: r.abstract, references: r.references
  })-[:OF]->(p))
WITH p, row
CALL (p, row) { UNWIND row.venues AS key MATCH (v:Venue {key: key}) CREATE (p)-[:PUBLISHED_IN]->(v) }
CALL (p, row) { UNWIND row.fields AS key MATCH (f:Field {key: key}) CREATE (p)-[:ABOUT]->(f) }
UNWIND row.mentions AS entry
CREATE (m:Mention {
  id: entry.id, position: entry.position, reference: entry.reference, name: entry.name,
  affiliations: entry.affiliations, orcid: entry.orcid, email: entry.email, sourceIds: entry.sourceIds,
  collective: entry.collective, rors: entry.rors, unverifiedOrcid: entry.unverifiedOrcid
})-[:ON]->(p)
WITH m, entry
MATCH (n:Name {text: entry.written})
CREATE (m)-[:NAMED]->(n)
