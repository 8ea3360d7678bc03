// The mentions with an identifier that is a key of $owners, and the local ids that mentions are tied to now.
RETURN COLLECT {
  MATCH (m:Mention) WHERE $any
    AND any(key IN [m.orcid, toLower(m.email)] + coalesce(m.sourceIds, []) WHERE $owners[key] IS NOT NULL)
  RETURN m.id
} AS mentions, COLLECT {
  MATCH ()-[r:IS]->() WHERE r.staff IS NOT NULL RETURN DISTINCT r.staff
} AS staff
