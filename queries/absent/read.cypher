MATCH (absent:AbsentMention)
RETURN absent.id AS id, properties(absent) AS mention
