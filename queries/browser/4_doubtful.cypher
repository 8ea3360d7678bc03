// The doubtful cases: the first 20 of `byline review`, less those answered since this page was loaded
UNWIND $questions AS question
MATCH (a:Mention {id: question.a})-[:IS]->(one:Author), (b:Mention {id: question.b})-[:IS]->(other:Author)
WHERE (one = other) = question.together AND NOT EXISTS {
  MATCH (later:Correction) WHERE later.number > $corrections AND later.undoneBy IS NULL AND later.kind <> 'rename'
  WITH later.mentions + later.same + later.different AS named
  WHERE CASE WHEN one = other THEN a.id IN named AND b.id IN named
    ELSE all(author IN [one, other] WHERE EXISTS { (author)<-[:IS]-(own) WHERE own.id IN named }) END
}
MATCH (a)-[:ON]->(p:Paper), (b)-[:ON]->(q:Paper)
RETURN question.gain AS gain, CASE WHEN one = other THEN 'together' ELSE 'apart' END AS now,
  question.probability AS `P(same)`,
  a.reference AS first, b.reference AS second,
  a.name + ' (' + one.id + '): ' + coalesce(p.title, '') AS `first is`,
  b.name + ' (' + other.id + '): ' + coalesce(q.title, '') AS `second is`
ORDER BY question.number
