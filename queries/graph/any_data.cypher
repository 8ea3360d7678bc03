MATCH (node) WHERE NOT node:Byline AND NOT node:BylineLease
RETURN true AS found LIMIT 1
