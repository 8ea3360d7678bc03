// Format 1 had other names for two things.
CALL () { MATCH (old:BylineLease {part: 'pulse'}) DELETE old }
MATCH (p:Paper) WHERE p.marks IS NOT NULL
WITH p LIMIT $size
SET p.blockingKeys = p.marks
REMOVE p.marks
RETURN count(p) AS count
