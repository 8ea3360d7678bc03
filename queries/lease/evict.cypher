// Closes all connections of one process, which rolls back its transactions. Each process has a user agent of its own.
CALL dbms.listConnections() YIELD connectionId, userAgent
WITH userAgent, collect(connectionId) AS connections WHERE $connection IN connections
CALL dbms.killConnections(connections) YIELD connectionId
RETURN connectionId
