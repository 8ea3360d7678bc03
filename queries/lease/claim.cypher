MERGE (lease:BylineLease {part: 'token'})
SET lease.token = $token
