MATCH (a:Author)<-[:IS]-()-[:NAMED]->(n) WHERE $first <= a.id <= $last
WITH a, count(*) AS mentions, collect(DISTINCT n.text) AS written
RETURN collect([mentions, a.id, a.name, written, coalesce(a.hideVariants, false)]) AS authors
