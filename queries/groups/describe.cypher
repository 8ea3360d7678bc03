UNWIND range(0, size($ids) - 1) AS place
MATCH (g:Group {id: $ids[place]})
RETURN g.id AS id, g.name AS name, g.paperCount AS papers,
       COLLECT {
         MATCH (a:Author)-[member:MEMBER_OF]->(g) WHERE a.paperCount > 0
         RETURN {id: a.id, name: a.name, papers: member.papers} ORDER BY member.papers DESC, a.id
       } AS members,
       COLLECT {
         MATCH (g)-[studies:STUDIES]->(t:Topic)
         RETURN {id: t.id, name: t.name, words: t.words, share: studies.share} ORDER BY studies.share DESC, t.id
       } AS topics
ORDER BY place
