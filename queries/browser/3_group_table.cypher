// All groups and their members, as a table
WITH COLLECT { MATCH (a:Author {id: $author}) RETURN a } AS people
UNWIND people[..1] AS author
MATCH (author)-[own:MEMBER_OF]->(group:Group)
MATCH (person:Author)-[member:MEMBER_OF]->(group)
WITH people, author, group, member, person ORDER BY own.papers DESC, group.id, member.papers DESC, person.id
RETURN group.name AS group, person.name AS member, person.id AS id, member.papers AS papers,
  author.name + ' (' + author.id + ')' + CASE WHEN size(people) > 1 THEN ', first of ' + size(people) + ' matches' ELSE '' END AS `group of`
