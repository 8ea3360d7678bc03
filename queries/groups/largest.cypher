// The largest groups, of one author or of all, in whose name or main topic each of $words starts a word.
CALL () {
  MATCH (g:Group) WHERE $author IS NULL RETURN g, g.paperCount AS papers
  UNION ALL
  MATCH (:Author {id: $author})-[member:MEMBER_OF]->(g) RETURN g, member.papers AS papers
}
WITH g, papers
WHERE all(word IN $words WHERE ' ' + g.name CONTAINS ' ' + word OR EXISTS {
  (g)-[studies:STUDIES]->(t) WHERE studies.share >= 0.25 AND ' ' + t.name CONTAINS ' ' + word
})
RETURN g.id AS id
ORDER BY papers DESC, id
LIMIT $limit
