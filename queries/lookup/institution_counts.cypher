// The institutions that have the words or the id, with most papers first.
MATCH (i:Institution) WHERE i.key IN $ids OR all(word IN $words WHERE i.words CONTAINS ' ' + word)
WITH i, COUNT { MATCH (i)<-[:AT]-()-[:ON]->(p) RETURN DISTINCT p } AS papers
ORDER BY i.key IN $ids DESC, papers DESC, i.key
WITH collect([i, papers]) AS found
RETURN size(found) AS total, COLLECT {
  UNWIND found[..coalesce($limit, size(found))] AS row
  WITH row[0] AS i, row[1] AS papers
  RETURN {
    id: i.key, name: i.name, country: i.country, ror: i.ror, papers: papers,
    papers_with_parts: CASE WHEN EXISTS { (i)<-[:PART_OF]-() }
      THEN COUNT { MATCH (i)<-[:PART_OF*0..]-(part) WITH DISTINCT part MATCH (part)<-[:AT]-()-[:ON]->(p) RETURN DISTINCT p }
      ELSE papers END,
    authors: COUNT { MATCH (i)<-[:AT]-()-[:IS]->(a) RETURN DISTINCT a },
    parents: COLLECT { MATCH (i)-[:PART_OF]->(parent) RETURN {id: parent.key, name: parent.name} ORDER BY parent.key }
  }
} AS items
