// The one place that hides former names. Every output reads Mention.name, which for a person with hidden names is the
// author's. The name on the paper then waits in `publishedName`. Run it whenever an author or its mentions change.
UNWIND $authors AS id
MATCH (a:Author {id: id})<-[:IS]-(m) WHERE a.hideVariants OR m.publishedName IS NOT NULL
WITH a, m, coalesce(m.publishedName, m.name) AS published
SET m.name = CASE WHEN a.hideVariants THEN a.name ELSE published END,
    m.publishedName = CASE WHEN a.hideVariants THEN published END
