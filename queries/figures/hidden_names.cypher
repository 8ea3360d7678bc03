MATCH (a:Author) WHERE a.hideVariants
RETURN a.id AS id, a.name AS name, [(a)<-[:IS]-(m) | coalesce(m.publishedName, m.name)] AS published
