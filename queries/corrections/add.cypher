// `before` holds the mentions that each changed author had, so that an undo can give the same ids back.
MERGE (c:Correction {number: $values.number})
SET c = $values
