CREATE CONSTRAINT byline_register_number IF NOT EXISTS FOR (n:RegisterChunk) REQUIRE n.number IS UNIQUE
