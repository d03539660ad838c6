PRAGMA user_version = 1;
CREATE TABLE tables (
    id TEXT PRIMARY KEY, revision INTEGER NOT NULL, used INTEGER NOT NULL, setup TEXT, game TEXT NOT NULL
);
INSERT INTO tables VALUES ('5a', 1, 1, 'null', '{"format": 1, "kind": "game", "code": "65:3R3G./x8Y5Bx3B,face=down", "players": ["human"], "seed": 7, "moves": [{"turn": "c1"}], "outcome": "playing", "winners": [], "scores": [0]}');
INSERT INTO tables VALUES ('bad', 0, 2, 'null', '{"format": 1');
