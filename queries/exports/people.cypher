MATCH (a:Author) WHERE $first <= a.id <= $last
RETURN collect(a.id) AS ids, collect(coalesce(a.name, '')) AS names, collect(coalesce(a.localId, '')) AS localIds
