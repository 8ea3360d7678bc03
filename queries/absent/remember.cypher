// Only a paper that comes or changes after this revision can bring the mention back.
UNWIND $mentions AS mention
MERGE (absent:AbsentMention {id: mention.id})
SET absent = mention, absent.revision = $revision
