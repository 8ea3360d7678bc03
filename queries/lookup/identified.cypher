// The authors with this local id, or with this id of a source, written with its kind or without.
CALL () {
  MATCH ()-[link:IS]->(a) WHERE link.staff = $local_id RETURN a
  UNION
  MATCH (m:Mention) WHERE $source_id IS NOT NULL AND m.sourceIds IS NOT NULL
    AND any(id IN m.sourceIds WHERE ':' + toLower(id) ENDS WITH ':' + $source_id)
  MATCH (m)-[:IS]->(a) WHERE a.hideVariants IS NULL OR NOT a.hideVariants
  RETURN a
}
RETURN a {.id, .name, paper_count: a.paperCount} AS author ORDER BY a.paperCount DESC, a.id
