// The one query that follows an author's id. It gives a row for any id that was ever given out: the living author, or
// null if nothing is left of it, and for a retired id the mentions that it had.
CALL () {
  MATCH (a:Author {id: $id}) RETURN a, [] AS former
  UNION ALL
  MATCH (old:RetiredAuthor {id: $id}) OPTIONAL MATCH (old)-[:BECAME]->(a) RETURN a, old.mentions AS former
}
RETURN CASE WHEN a.paperCount > 0 THEN a {.id, .name, paper_count: a.paperCount} END AS author, former
