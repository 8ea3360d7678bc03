// The authors of one batch may share hundreds of papers with thousands of names on each. So each author list is read
// once, and several authors' counters are packed into one integer, as its digits in a base that no count can reach.
// One sum then counts a co-author's papers with all of them.
MATCH (a:Author) WHERE a.id IN $ids
WITH collect(a) AS batch, 2 * coalesce(max(COUNT { (a)<-[:IS]-() }), 0) + 2 AS base
WITH batch, base, toInteger(log(2 ^ 62) / log(base)) AS width
WITH batch, base, width, reduce(powers = [1], place IN range(2, width) | powers + powers[-1] * base) AS powers
CALL (batch, base, width, powers) {
  UNWIND range(0, size(batch) - 1) AS at
  WITH at, batch[at] AS a
  MATCH (a)<-[:IS]-()-[:ON]->(p)
  WITH DISTINCT at, p
  WITH p, at - at % width AS start, sum(powers[at % width]) AS packed
  WITH p, collect([start, packed]) AS counters
  CALL (p) { MATCH (p)<-[:ON]-()-[:IS]->(b) RETURN DISTINCT b }
  UNWIND counters AS counter
  WITH b, counter[0] AS start, sum(counter[1]) AS packed
  UNWIND range(0, size(batch[start..start + width]) - 1) AS place
  WITH batch[start + place] AS a, b, packed / powers[place] % base AS shared
  WHERE shared > 0 AND a <> b
  RETURN a, b, shared
  UNION ALL
  UNWIND batch AS a
  RETURN a, null AS b, null AS shared // so that an author who wrote alone has a row
}
WITH a, collect(b) AS others, collect(shared) AS counts
RETURN a.id AS id, a {.id, .name, paper_count: a.paperCount} AS owner, COLLECT {
  UNWIND range(0, size(others) - 1) AS at
  WITH others[at] AS b, counts[at] AS shared ORDER BY shared DESC, b.id LIMIT $limit
  RETURN [b {.id, .name, paper_count: b.paperCount}, shared]
} AS value
