// The title counts twice. A paper that has just been removed keeps its place, with no text.
UNWIND $ids AS id
OPTIONAL MATCH (p:Paper {id: id})
WITH p, coalesce(p.title, '') + ' ' AS title, CASE WHEN p IS NULL THEN [] ELSE [(p)-[:ABOUT]->(f) | f.name] END AS keywords
RETURN collect(reduce(text = title + title + coalesce(p.abstract, ''), keyword IN keywords | text + ' ' + keyword)) AS texts
