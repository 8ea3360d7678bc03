// Which of these mention ids and record keys the graph has, and the shown name of each mention whose own is hidden.
UNWIND $ids AS id
OPTIONAL MATCH (m:Mention {id: id})
WITH id, m WHERE m IS NOT NULL OR EXISTS { (:Record {key: id}) }
RETURN collect(id) AS ids, collect(CASE WHEN m.publishedName IS NOT NULL THEN [id, m.name] END) AS masked
