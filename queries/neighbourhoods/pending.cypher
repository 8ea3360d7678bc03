// The mentions of new and changed papers, and of authors that lost a mention.
CALL () {
  MATCH (p:Paper)<-[:ON]-(m) USING INDEX p:Paper(revision) WHERE p.revision > $since AND m.collective IS NULL RETURN m
  UNION
  MATCH (a:Author)<-[:IS]-(m) USING INDEX a:Author(stale) WHERE a.stale = true RETURN m
}
RETURN collect(m.id) AS ids
