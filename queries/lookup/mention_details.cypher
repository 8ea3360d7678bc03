// The reference counts positions in a record's own list, as `corrections/author_lists` reads it back.
UNWIND $ids AS id
MATCH (m:Mention {id: id})-[:ON]->(p)
RETURN id, {
  reference: head(COLLECT {
    MATCH (r)-[:OF]->(p) WHERE id IN r.mentions
    WITH r, r.mentions AS listed, r.id = p.id AND COUNT { (:Record {id: p.id})-[:OF]->(p) } = 1 AS plain
    RETURN CASE WHEN plain THEN r.id ELSE r.source + ':' + r.id END + '#'
           + head([at IN range(1, size(listed)) WHERE listed[at - 1] = id])
    ORDER BY plain DESC, r.key
  }),
  orcid: m.orcid,
  affiliations: coalesce(m.affiliations, []),
  institutions: COLLECT { MATCH (m)-[:AT]->(i) RETURN {id: i.key, name: i.name} ORDER BY i.key },
  paper: p {.id, .title, .year, .doi}
} AS value
