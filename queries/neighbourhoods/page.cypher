// The columns of kg.corpus.network.Tables. `collect` drops nulls, so what is absent must be given a value.
CALL () {
  MATCH (b:Byline)
  WITH b.resolvedRevision AS resolved
  MATCH (p:Paper) WHERE $first <= p.id <= $last
  WITH resolved, p, reduce(all = [], some IN [(p)-[link:CITES]->() | link.references] | all + some) AS linked
  RETURN collect(p.id) AS paper_ids,
         collect(p.sortKey) AS sort_keys,
         collect(coalesce(p.title, '')) AS titles,
         collect(coalesce(p.abstract, '')) AS abstracts,
         collect(coalesce(p.year, 0)) AS years,
         collect(coalesce(head([(p)-[:PUBLISHED_IN]->(v) | v.key]), '')) AS venues,
         collect([(p)-[:ABOUT]->(f) | f.key]) AS fields,
         collect([(p)-[:CITES]->(cited) | cited.id]) AS citations,
         collect(CASE WHEN linked = [] THEN coalesce(p.references, [])
                 ELSE [at IN range(0, size(p.references) - 1) WHERE NOT at IN linked | p.references[at]] END) AS references,
         collect(p.revision > resolved) AS pending
}
CALL () {
  MATCH (p:Paper)<-[:ON]-(m)-[:NAMED]->(n) WHERE $first <= p.id <= $last
  RETURN collect(m.id) AS mention_ids,
         collect(p.id) AS mention_papers,
         collect(m.position) AS positions,
         collect(n.text) AS names,
         collect(coalesce(m.affiliations, [])) AS affiliations,
         collect(CASE WHEN m.unverifiedOrcid THEN '' ELSE coalesce(m.orcid, '') END) AS orcids,
         collect(coalesce(m.email, '')) AS emails
}
RETURN *
