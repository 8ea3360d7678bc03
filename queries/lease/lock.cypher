// Writing to the node locks it until the transaction ends. The metadata tells others who holds it, and that it is alive.
MERGE (lock:BylineLease {part: 'lock'})
SET lock.held = true
REMOVE lock.held
WITH lock
CALL tx.setMetaData({bylineWriter: $purpose, beat: datetime.realtime().epochMillis})
