// The transactions that hold a lease.
SHOW TRANSACTIONS YIELD transactionId, database, metaData, status, currentQuery, idleTime
WHERE metaData.bylineWriter IS NOT NULL AND status = 'Running'
RETURN transactionId AS transaction, metaData.bylineWriter AS purpose, coalesce(idleTime.seconds, 0) AS silentSeconds
