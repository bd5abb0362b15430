-- The characters, fight and graves of a large table, which its document and undo records name by key.
CREATE TABLE parts (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    key TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (table_id, key)
);
