CREATE CONSTRAINT byline_retired_author_id IF NOT EXISTS FOR (n:RetiredAuthor) REQUIRE n.id IS UNIQUE
