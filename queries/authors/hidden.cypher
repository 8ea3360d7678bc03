MATCH (a:Author) WHERE a.preferredName IS NOT NULL AND a.hideVariants
RETURN collect([a.id, a.name]) AS names
