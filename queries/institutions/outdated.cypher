// The changed papers that have affiliations, and the spellings that papers have left. Only the first have `spellings`.
RETURN COLLECT {
  MATCH (p:Paper) USING INDEX p:Paper(revision) WHERE p.revision > $since AND p.spellings IS NOT NULL RETURN p.id
} AS papers, COLLECT {
  MATCH (s:InstitutionSpelling) WHERE s.stale = true RETURN s.key
} AS spellings
