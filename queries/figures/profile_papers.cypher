UNWIND $ids AS id
MATCH (a:Author {id: id})<-[decision:IS]-(m)-[:ON]->(p)
UNWIND m.sourceIds AS profile
WITH a, profile, collect(m.name) AS written, collect(DISTINCT m.orcid) AS orcids,
     avg(decision.confidence) AS confidence, collect(DISTINCT [p.id, p.doi, p.title]) AS papers
RETURN collect([a.id, a.name, profile, written, orcids, confidence, papers]) AS rows
