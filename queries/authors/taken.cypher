UNWIND $ids AS id
WITH id WHERE EXISTS { MATCH (:Author {id: id}) } OR EXISTS { MATCH (:RetiredAuthor {id: id}) }
RETURN collect(id) AS taken
