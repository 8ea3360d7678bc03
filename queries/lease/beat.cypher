// Not in the transaction's metadata: `tx.setMetaData` fails at random while other transactions are closing.
MERGE (pulse:BylineLease {part: 'pulse'})
SET pulse.beat = datetime.realtime().epochMillis
