// It changes whenever a writer takes the lease or gives it back.
OPTIONAL MATCH (lease:BylineLease {part: 'token'})
RETURN coalesce(lease.released, '') + ':' + coalesce(lease.token, '') AS stamp
