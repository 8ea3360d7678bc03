MATCH (lease:BylineLease {part: 'token', token: $token})
SET lease.released = $token
REMOVE lease.token
