UNWIND $ids AS id
MATCH (m:Mention {id: id})-[:ON]->(p)
RETURN id, {
  reference: m.reference,
  orcid: m.orcid,
  affiliations: coalesce(m.affiliations, []),
  institutions: COLLECT { MATCH (m)-[:AT]->(i) RETURN {id: i.key, name: i.name} ORDER BY i.key },
  paper: p {.id, .title, .year, .doi}
} AS value
