UNWIND $mentions AS mention
WITH mention WHERE NOT EXISTS { (:Mention {id: mention.id}) }
MERGE (absent:AbsentMention {id: mention.id})
  ON CREATE SET absent = mention, absent.revision = 0
RETURN count(absent) AS count
