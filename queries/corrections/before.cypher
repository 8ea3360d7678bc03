MATCH (c:Correction {number: $number})
RETURN c.before AS before
