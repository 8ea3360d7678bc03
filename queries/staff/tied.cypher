// The author of each listed person who has one.
MATCH ()-[r:IS]->(a) WHERE r.staff IS NOT NULL
WITH DISTINCT a WHERE a.localId IS NOT NULL
RETURN a.localId AS staff_id, a.id AS id, a.name AS name, a.paperCount AS papers,
       coalesce(a.hideVariants, false) AS hidden
