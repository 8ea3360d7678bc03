MATCH (a:Author) WHERE $first <= a.id <= $last
RETURN collect(a.id) AS authors, collect([(a)<-[:IS]-(m) | m.id]) AS mentions
