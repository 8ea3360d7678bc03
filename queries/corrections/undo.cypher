MATCH (c:Correction {number: $number})
SET c.undoneBy = $who, c.undoneWhen = $when
