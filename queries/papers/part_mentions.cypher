// A row is a mention, the one that it has left, and the former ids that go with it. It stays with that one's author
// until the next resolve.
UNWIND $rows AS row
MATCH (m:Mention {id: row[0]}), (origin:Mention {id: row[1]})
SET origin.formerIds = nullIf([id IN origin.formerIds WHERE NOT id IN row[2]], []),
    m.formerIds = nullIf([id IN row[2] WHERE id <> m.id], [])
WITH m, origin
MATCH (origin)-[link:IS]->(a) WHERE NOT EXISTS { (m)-[:IS]->() }
CREATE (m)-[:IS {confidence: coalesce(link.scored, link.confidence), proposed: link.proposed}]->(a)
SET a.stale = true, a.lost = nullIf([id IN a.lost WHERE id <> m.id], [])
