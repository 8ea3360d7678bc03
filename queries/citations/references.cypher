MATCH (p:Paper) WHERE p.id IN $ids
RETURN collect([p.id, [(p)<-[:OF]-(own) | own.source], p.references]) AS papers
