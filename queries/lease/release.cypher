MATCH (lease:BylineLease {part: 'token', token: $token})
REMOVE lease.token
