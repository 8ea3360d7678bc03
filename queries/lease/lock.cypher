// Writing to the node locks it until the transaction ends.
MERGE (lock:BylineLease {part: 'lock'})
SET lock.held = true
REMOVE lock.held
