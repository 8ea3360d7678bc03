// The transactions that hold a lease, on any database of the server.
SHOW TRANSACTIONS YIELD connectionId, database, metaData, status
WHERE metaData.bylineWriter IS NOT NULL AND NOT status STARTS WITH 'Terminated'
RETURN connectionId AS connection, database, metaData.bylineWriter AS purpose,
  (datetime.realtime().epochMillis - metaData.beat) / 1000.0 AS silentSeconds
