// The resolver's cluster, for the mentions whose author a correction or the staff list made another.
MATCH (m)-[r:IS]->() WHERE r.proposed IS NOT NULL
RETURN collect([m.id, r.proposed]) AS pairs
