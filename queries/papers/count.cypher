RETURN COUNT { (:Paper) } AS papers, COUNT { (:Mention)-[:NAMED]->() } AS mentions
