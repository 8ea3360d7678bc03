UNWIND $ids AS id
MATCH (p:Paper {id: id})<-[:ON]-(m) WHERE m.affiliations IS NOT NULL OR m.rors IS NOT NULL
WITH p, collect([m.id, coalesce(m.affiliations, []), coalesce(m.rors, [])]) AS mentions
RETURN collect([p.id, coalesce(p.organisations, []), mentions]) AS papers
