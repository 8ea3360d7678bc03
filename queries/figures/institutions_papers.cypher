UNWIND $ids AS key
MATCH (:Institution {key: key})<-[:AT]-()-[:ON]->(p)
WHERE ($firstYear IS NULL OR p.year >= $firstYear) AND ($lastYear IS NULL OR p.year <= $lastYear)
  AND ($types IS NULL OR coalesce(p.type, 'unknown') IN $types)
RETURN collect(DISTINCT p.id) AS ids
