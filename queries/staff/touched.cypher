// Of some mentions: those with an identifier that is a key of $owners, the local ids that they have by that or are
// tied to now, and their names at the institutions.
MATCH (m:Mention) USING INDEX m:Mention(id) WHERE m.id IN $ids
WITH m, [key IN [m.orcid, toLower(m.email)] + coalesce(m.sourceIds, []) WHERE $owners[key] IS NOT NULL | $owners[key]] AS owners
WITH collect(CASE WHEN owners <> [] THEN m.id END) AS mentions,
     collect(DISTINCT owners + [(m)-[r:IS]->() | r.staff]) AS lists,
     collect(DISTINCT CASE WHEN $institutions <> [] AND any(key IN [(m)-[:AT]->(i) | i.key] WHERE key IN $institutions)
                      THEN head([(m)-[:NAMED]->(n) | n.text]) END) AS names
RETURN mentions, names, COLLECT { UNWIND lists AS ids UNWIND ids AS id WITH id WHERE id IS NOT NULL RETURN DISTINCT id } AS staff
