// Lock first and read then, so that no other writer can claim the lease between this check and the commit.
MATCH (lease:BylineLease {part: 'token'})
SET lease.held = true
REMOVE lease.held
SET lease.written = lease.token
RETURN lease.token AS token
