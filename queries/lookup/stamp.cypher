// It changes when a job first writes, and again when that job gives the lease back. One that only reads leaves it.
OPTIONAL MATCH (lease:BylineLease {part: 'token'})
RETURN coalesce(lease.written, '') + CASE WHEN lease.token = lease.written THEN ' writing' ELSE '' END AS stamp
