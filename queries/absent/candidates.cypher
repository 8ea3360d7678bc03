// A row is an absent mention's id and the papers with its paper's title. Those with its records or DOI are added.
UNWIND $rows AS row
MATCH (absent:AbsentMention {id: row[0]})
CALL (absent, row) {
  UNWIND row[1] AS id MATCH (p:Paper {id: id}) RETURN p
  UNION
  UNWIND absent.records AS key MATCH (:Record {key: key})-[:OF]->(p) RETURN p
  UNION
  MATCH (:Record {doi: absent.doi})-[:OF]->(p) RETURN p
}
WITH absent, p WHERE p.revision > absent.revision
RETURN absent.id AS id, collect(p.id) AS papers
