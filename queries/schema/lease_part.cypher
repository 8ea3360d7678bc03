CREATE CONSTRAINT byline_lease_part IF NOT EXISTS FOR (n:BylineLease) REQUIRE n.part IS UNIQUE
