RETURN EXISTS { MATCH (:Author {id: $id}) } OR EXISTS { MATCH (:RetiredAuthor {id: $id}) } AS taken
