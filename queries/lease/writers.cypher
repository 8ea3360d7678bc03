// The transactions that hold a lease or wait for one, on any database of the server, the oldest first.
SHOW TRANSACTIONS YIELD connectionId, database, metaData, status, elapsedTime
WHERE metaData.bylineWriter IS NOT NULL AND NOT status STARTS WITH 'Terminated'
RETURN connectionId AS connection, database, metaData.bylineWriter AS purpose,
  elapsedTime.milliseconds / 1000.0 AS heldSeconds
ORDER BY heldSeconds DESC
