// What recommendations name, as it is shown now, and the names on the papers of the asking author and of those with
// hidden names. The latter are only compared, never shown.
RETURN COLLECT {
  MATCH (a:Author) WHERE a.id IN $authors AND a.paperCount > 0 RETURN a {.id, .name, paper_count: a.paperCount}
} AS authors,
COLLECT { MATCH (p:Paper) WHERE p.id IN $papers RETURN p {.id, .title, .year, .doi} } AS papers,
COLLECT { MATCH (i:Institution) WHERE i.key IN $institutions RETURN {id: i.key, name: i.name} } AS institutions,
COLLECT {
  MATCH (a:Author) WHERE a.id IN $authors + $asking AND (a.hideVariants OR a.id = $asking)
  RETURN [a.id, COLLECT { MATCH (a)<-[:IS]-()-[:NAMED]->(n) RETURN DISTINCT n.text }]
} AS written
