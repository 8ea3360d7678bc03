UNWIND $ids AS id
MATCH (g:Group {id: id})
RETURN id, COLLECT {
  MATCH (g)-[studies:STUDIES]->(t)
  RETURN [t {.id, .name, .words}, studies.share] ORDER BY studies.share DESC, t.id
} AS value
