// How the kinds of node are linked
CALL db.schema.visualization()
