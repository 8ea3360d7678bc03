MATCH (a:Author) WHERE $first <= a.id <= $last AND ($least = 0 OR a.paperCount >= $least)
RETURN collect(a.id) AS authors, collect([(a)<-[:IS]-(m) | m.id]) AS mentions
