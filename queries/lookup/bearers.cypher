// The authors who bear a search's names, or are among its authors, which are [id, rank]. A name is [text, rank], and
// perhaps the name that its bearers must be shown under.
UNWIND $searches AS search
WITH search, COLLECT {
  CALL (search) {
    UNWIND search.names AS name
    MATCH (:Name {text: name[0]})<-[:NAMED]-()-[:IS]->(a) WHERE name[2] IS NULL OR name[2] = a.name
    WITH a, min(name[1]) AS rank
    WHERE NOT coalesce(a.hideVariants, false)
    RETURN a, rank
    UNION ALL
    UNWIND search.authors AS author
    MATCH (a:Author {id: author[0]})
    RETURN a, author[1] AS rank
  }
  WITH a, min(rank) AS rank
  WHERE a.paperCount > 0 AND a.id <> search.id AND ($among IS NULL OR a.id IN $among)
  WITH rank, a {.id, .name, paper_count: a.paperCount} AS a
  RETURN [[rank, -a.paper_count, a.id], a] AS item ORDER BY rank, a.paper_count DESC, a.id
} AS items
RETURN search.id AS id, size(items) AS total, [item IN items WHERE item[0] > $after][..$limit] AS items
