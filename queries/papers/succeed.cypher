// Where two mentions became one, corrections that name the one that goes still apply.
UNWIND $pairs AS pair
MATCH (gone:Mention {id: pair[0]}), (heir:Mention {id: pair[1]})
WITH heir, collect(coalesce(gone.formerIds, []) + gone.id) AS lists
SET heir.formerIds = reduce(ids = coalesce(heir.formerIds, []), list IN lists | ids + list)
