RETURN COUNT { (p:Paper) WHERE p.id <= $after } AS done, COUNT { (:Paper) } AS total
