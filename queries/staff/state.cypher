RETURN EXISTS { MATCH (:Mention)-[:AT]->() } AS has_affiliations, EXISTS { MATCH (:Author) } AS has_authors
