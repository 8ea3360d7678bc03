WITH trim($name) AS wanted // a name in any form, or any id
// From here to `people` it finds those who are meant, the best match first.
WITH wanted, toUpper(left(wanted, 1)) + toLower(substring(wanted, 1)) AS id,
  [word IN split(replace(toLower(wanted), ',', ' '), ' ') WHERE word <> ''] AS typed,
  [word IN split(reduce(folded = '', c IN split(normalize(toLower(wanted), NFKD), '') | folded + CASE
    WHEN c =~ "[\\p{M}'’]" THEN ''
    WHEN c =~ '\\p{L}' THEN coalesce({ø: 'o', ł: 'l', đ: 'd', ı: 'i', ß: 'ss', æ: 'ae'}[c], c)
    ELSE ' ' END), ' ') WHERE word <> ''] AS words
CALL (wanted, id, typed, words) {
  MATCH (a:Author {id: id}) RETURN a, 0 AS rank
  UNION MATCH (:RetiredAuthor {id: id})-[:BECAME]->(a) RETURN a, 0 AS rank
  UNION MATCH (m:Mention)-[:IS]->(a) WHERE m.id = wanted OR m.orcid = right(wanted, 19) RETURN a, 0 AS rank
  UNION WITH * WHERE wanted CONTAINS '#' MATCH (:Mention {reference: wanted})-[:IS]->(a) RETURN a, 0 AS rank
  UNION MATCH ()-[:IS {staff: wanted}]->(a) RETURN a, 0 AS rank
  UNION MATCH (a:Author) WHERE a.preferredName IS NOT NULL AND typed <> []
    AND all(word IN typed WHERE ' ' + toLower(a.preferredName) CONTAINS ' ' + replace(word, '.', '')) RETURN a, 1 AS rank
  // A name in another script
  UNION MATCH (n:Name) WHERE NOT wanted =~ '.*[a-zA-Z0-9].*' AND typed <> []
    AND all(word IN typed WHERE toLower(n.text) CONTAINS word)
  MATCH (n)<-[:NAMED]-()-[:IS]->(a) WHERE NOT coalesce(a.hideVariants, false) RETURN a, 1 AS rank
  // The same words in any order; some of the words, or initials; someone who is known only by initials
  UNION MATCH (n:Name) WHERE any(word IN words WHERE size(word) > 1 AND ' ' + n.folded + ' ' CONTAINS ' ' + word + ' ')
    AND NOT wanted =~ '.*[0-9].*'
  WITH n, [own IN split(n.folded, ' ') WHERE NOT own IN words] AS rest,
    [word IN words WHERE NOT word IN split(n.folded, ' ')] AS missing
  WITH n, CASE
    WHEN missing = [] AND size(split(n.folded, ' ')) = size(words) THEN 1
    WHEN all(word IN missing WHERE reduce(initials = '', own IN rest | initials + left(own, 1)) CONTAINS word) THEN 2
    WHEN all(word IN missing WHERE left(word, 1) IN rest) THEN 3 END AS rank WHERE rank IS NOT NULL
  MATCH (n)<-[:NAMED]-()-[:IS]->(a) WHERE NOT coalesce(a.hideVariants, false) AND (rank < 3 OR a.name =~ '\\p{Lu}[. ].*')
  RETURN a, rank
}
WITH a, min(rank) AS rank WHERE a.paperCount > 0
WITH a ORDER BY rank, a.paperCount DESC, a.id
WITH collect(a) AS people
