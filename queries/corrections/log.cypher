RETURN COLLECT {
  MATCH (c:Correction)
  RETURN c {.number, .kind, .summary, .who, .when, .note, .mentions, .same, .different, .author, .name, .hide,
            .overrules, show: coalesce(c.show, false), staff: coalesce(c.staff, ''),
            undone_by: coalesce(c.undoneBy, ''), undone_when: coalesce(c.undoneWhen, '')}
  ORDER BY c.number
} AS entries, COLLECT {
  MATCH (m:Mention) WHERE m.formerIds IS NOT NULL
  UNWIND m.formerIds AS former
  WITH m, former WHERE NOT EXISTS { (:Mention {id: former}) }
  RETURN [former, m.id]
} AS former_ids
