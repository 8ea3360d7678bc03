// The lists follow the fields of AuthorNode, RetiredAuthor and Assignment in kg.authors.stored.
UNWIND $ids AS id
MATCH (a:Author {id: id})
RETURN collect([
  id,
  [a.name, a.paperCount, a.doubt, a.localId, a.preferredName, a.hideVariants, a.stale],
  a.lost,
  [(old)-[:BECAME]->(a) | [old.id, old.mentions]],
  COLLECT {
    MATCH (a)<-[r:IS]-(m)-[:ON]->(p), (m)-[:NAMED]->(n)
    RETURN [m.id, p.id, n.text, r.confidence, r.join, r.rivals, r.proposed, r.scored, r.staff]
  }
]) AS authors
