// How the kinds of node are linked
CALL db.schema.visualization() YIELD nodes, relationships
RETURN [node IN nodes WHERE any(link IN relationships WHERE node IN [startNode(link), endNode(link)])] AS nodes, relationships
