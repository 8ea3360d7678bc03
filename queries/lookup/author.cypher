// One row for an id that was ever given out. Its author is null if nothing is left of it.
CALL () {
  MATCH (a:Author {id: $id}) RETURN a
  UNION ALL
  MATCH (old:RetiredAuthor {id: $id}) OPTIONAL MATCH (old)-[:BECAME]->(a) RETURN a
}
RETURN CASE WHEN a.paperCount > 0 THEN a {.id, .name, paper_count: a.paperCount} END AS author
