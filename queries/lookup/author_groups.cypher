UNWIND $ids AS id
MATCH (a:Author {id: id})
RETURN id, a {.id, .name, paper_count: a.paperCount} AS owner, COLLECT {
  MATCH (a)-[member:MEMBER_OF]->(g)
  RETURN [g {.id, .name, paper_count: g.paperCount}, member.papers] ORDER BY member.papers DESC, g.id LIMIT $limit
} AS value
