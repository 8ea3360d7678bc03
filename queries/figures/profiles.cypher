MATCH (a:Author)<-[:IS]-(m) WHERE $first <= a.id <= $last AND NOT coalesce(a.hideVariants, false)
UNWIND m.sourceIds AS profile
RETURN collect(DISTINCT [a.id, profile]) AS pairs
