// $links has each institution with its mentions. An affiliation is given by its index in the mention's list.
CALL () {
  UNWIND $papers AS row
  MATCH (p:Paper {id: row[0]})
  SET p.spellings = row[1]
}
UNWIND $links AS row
MATCH (i:Institution {key: row[0]})
UNWIND row[1] AS entry
MATCH (m:Mention {id: entry[0]})
CREATE (m)-[:AT {affiliation: entry[1]}]->(i)
