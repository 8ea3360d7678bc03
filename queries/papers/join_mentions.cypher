// Where two mentions became one, corrections that name the one that goes still apply.
UNWIND $pairs AS pair
MATCH (gone:Mention {id: pair[0]}), (kept:Mention {id: pair[1]})
WITH kept, collect(coalesce(gone.formerIds, []) + gone.id) AS lists
SET kept.formerIds = reduce(ids = coalesce(kept.formerIds, []), list IN lists | ids + list)
