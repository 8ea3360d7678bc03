MATCH (m)-[r:IS]->() WHERE r.staff IS NOT NULL
RETURN collect([m.id, r.staff]) AS ties
