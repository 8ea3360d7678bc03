// What a correction of these authors or papers would act on.
UNWIND $authors AS id
MATCH (a:Author {id: id})
RETURN id, a.name AS name, coalesce(a.hideVariants, false) AS hidden, [(a)<-[:IS]-(m) | m.id] AS parts
UNION ALL
UNWIND $papers AS id
MATCH (p:Paper {id: id})
RETURN id, '' AS name, false AS hidden, [(p)<-[:OF]-(r) | r.key] AS parts
