BEGIN TRANSACTION;
CREATE TABLE attempts (
	id INTEGER PRIMARY KEY, profile TEXT NOT NULL, pack TEXT NOT NULL,
	exercise TEXT NOT NULL, seed INTEGER NOT NULL, at_ms INTEGER NOT NULL, took_ms INTEGER NOT NULL,
	drill INTEGER NOT NULL, answer TEXT NOT NULL, grade TEXT NOT NULL
) STRICT;
INSERT INTO "attempts" VALUES(1,'default','','csv-count-write',2,1767225642000,42000,1,'{"counts":{"on line 3 jobs":1}}','{"credit":0.5,"right":3,"parts":6}');
CREATE TABLE drafts (
	profile TEXT NOT NULL, pack TEXT NOT NULL, key TEXT NOT NULL, text TEXT NOT NULL,
	PRIMARY KEY (profile, pack, key)
) STRICT;
INSERT INTO "drafts" VALUES('default','','playground','spark.range(3).show()');
CREATE TABLE drills (
	id INTEGER PRIMARY KEY, profile TEXT NOT NULL, pack TEXT NOT NULL,
	started_ms INTEGER NOT NULL, elapsed_ms INTEGER NOT NULL, ended INTEGER NOT NULL, plan TEXT NOT NULL
) STRICT;
INSERT INTO "drills" VALUES(1,'default','',1767225600000,42000,0,'{"seed":7,"length":1,"exam":false,"content_version":"0a1b2c3d","questions":[{"id":"csv-count-write","seed":2,"title":"CSV: count and write","kind":"count","topics":["reads"]}]}');
CREATE TABLE places (
	profile TEXT NOT NULL, pack TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL, title TEXT NOT NULL,
	PRIMARY KEY (profile, pack)
) STRICT;
INSERT INTO "places" VALUES('default','','lesson','caching','Caching');
CREATE INDEX attempts_by_owner ON attempts (profile, pack, drill);
COMMIT;
PRAGMA user_version = 1;
