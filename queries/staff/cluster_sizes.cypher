// The resolver's clusters go by their author's id, or where they were overruled, by `proposed`.
UNWIND $clusters AS cluster
OPTIONAL MATCH (a:Author {id: cluster})
RETURN collect([cluster, coalesce(a.paperCount, COUNT { ()-[:IS {proposed: cluster}]->() })]) AS sizes
