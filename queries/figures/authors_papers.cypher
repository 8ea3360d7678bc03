UNWIND $ids AS author
MATCH (:Author {id: author})<-[:IS]-()-[:ON]->(p)
WHERE ($firstYear IS NULL OR p.year >= $firstYear) AND ($lastYear IS NULL OR p.year <= $lastYear)
  AND ($types IS NULL OR coalesce(p.type, 'unknown') IN $types)
WITH DISTINCT p.id AS id, coalesce(p.year, 0) AS year ORDER BY year DESC, id
RETURN collect(id) AS ids
