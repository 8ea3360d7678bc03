// The columns of kg.corpus.network.Tables for some papers. `collect` drops nulls, so what is absent gets a value.
MATCH (p:Paper) WHERE p.id IN $ids
WITH collect(p) AS papers
CALL (papers) {
  UNWIND papers AS p
  WITH p, CASE WHEN p.references IS NULL THEN [] ELSE [(p)-[link:CITES]->(cited) | [cited.sortKey, link.references]] END AS cited
  WITH p, cited, reduce(all = [], each IN cited | all + each[1]) AS linked
  RETURN collect(p.id) AS paper_ids,
         collect(p.sortKey) AS sort_keys,
         collect(coalesce(p.title, '')) AS titles,
         collect(coalesce(p.abstract, '')) AS abstracts,
         collect(coalesce(p.year, 0)) AS years,
         collect(coalesce(head([(p)-[:PUBLISHED_IN]->(v) | v.key]), '')) AS venues,
         collect([(p)-[:ABOUT]->(f) | f.key]) AS fields,
         collect(CASE WHEN cited = [] THEN coalesce(p.references, []) ELSE [each IN cited | each[0]]
                 + [at IN range(0, size(p.references) - 1) WHERE NOT at IN linked | p.references[at]] END) AS references
}
CALL (papers) {
  UNWIND papers AS p
  MATCH (p)<-[:ON]-(m)-[:NAMED]->(n)
  RETURN collect(m.id) AS mention_ids,
         collect(p.id) AS mention_papers,
         collect(m.position) AS positions,
         collect(n.text) AS names,
         collect(coalesce(m.affiliations, [])) AS affiliations,
         collect(CASE WHEN m.affiliations IS NULL THEN [] ELSE [(m)-[:AT]->(i) | i.key] END) AS institutions,
         collect(CASE WHEN m.orcid IS NULL OR m.unverifiedOrcid THEN '' ELSE m.orcid END) AS orcids,
         collect(coalesce(m.email, '')) AS emails,
         collect(CASE WHEN $source_ids THEN coalesce(m.sourceIds, []) ELSE [] END) AS source_ids
}
RETURN paper_ids, sort_keys, titles, abstracts, years, venues, fields, references, mention_ids, mention_papers,
       positions, names, affiliations, institutions, orcids, emails, source_ids
