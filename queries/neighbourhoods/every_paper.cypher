// In the order in which they are stored, which is the quickest to read them in.
MATCH (p:Paper)
RETURN collect(p.id) AS ids
