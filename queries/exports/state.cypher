RETURN COUNT { (:Mention)-[:NAMED]->() } AS mentions, COUNT { (:Mention)-[:IS]->() } AS resolved
