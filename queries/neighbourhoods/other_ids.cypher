// The ids by which a reference may name a paper, besides the paper's own.
MATCH (r:Record)-[:OF]->(p) WHERE $first <= r.key <= $last AND r.id <> p.id
RETURN collect(r.id) AS ids, collect(p.id) AS papers
