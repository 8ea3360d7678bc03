// Not in the transaction's metadata: `tx.setMetaData` fails at random while other transactions are closing.
MERGE (heartbeat:BylineLease {part: 'heartbeat'})
SET heartbeat.time = datetime.realtime().epochMillis
