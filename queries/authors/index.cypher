MATCH (a:Author) WHERE $first <= a.id <= $last
RETURN collect(a.id) AS authors, collect([(a)<-[:IS]-(m) | m.id]) AS mentions,
       collect(CASE WHEN a.stale THEN a.id END) AS stale
