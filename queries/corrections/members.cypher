UNWIND $ids AS id
MATCH (a:Author {id: id})
RETURN id, [(a)<-[:IS]-(m) | m.id] AS mentions
