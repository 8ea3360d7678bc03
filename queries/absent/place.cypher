UNWIND $pairs AS pair
MATCH (absent:AbsentMention {id: pair[0]}), (m:Mention {id: pair[1]})
DELETE absent
WITH m, pair[0] AS former WHERE former <> m.id AND NOT former IN coalesce(m.formerIds, [])
WITH m, collect(former) AS formers
SET m.formerIds = coalesce(m.formerIds, []) + formers
