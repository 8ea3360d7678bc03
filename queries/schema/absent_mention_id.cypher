CREATE CONSTRAINT byline_absent_mention_id IF NOT EXISTS FOR (n:AbsentMention) REQUIRE n.id IS UNIQUE
