// For each paper, its records and its mentions. The record that gave the paper its id sorts first.
UNWIND $ids AS id
MATCH (p:Paper {id: id})
RETURN collect([
  [(p)<-[:OF]-(r) | [r.id <> p.id, r.key, r.id, r.mentions]],
  [(p)<-[:ON]-(m) | [m.position, m.id, head([(m)-[:IS]->(a) | a.id]), COLLECT {
    MATCH (m)-[at:AT]->(i)
    RETURN [m.affiliations[at.affiliation], i.key, i.name, i.country, i.ror] ORDER BY at.affiliation, i.key
  }]]
]) AS rows
