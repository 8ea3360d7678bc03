MATCH (p:Paper)
WHERE ($firstYear IS NULL OR p.year >= $firstYear) AND ($lastYear IS NULL OR p.year <= $lastYear)
  AND ($types IS NULL OR coalesce(p.type, 'unknown') IN $types)
WITH p.id AS id, coalesce(p.year, 0) AS year ORDER BY year DESC, id
RETURN collect(id) AS ids
