-- A project as format 2 stored it. Never edit this file.
BEGIN TRANSACTION;
CREATE TABLE concepts (uri TEXT PRIMARY KEY, concept TEXT NOT NULL);
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300194498','["http://vocab.getty.edu/aat/300194498","baskets (containers)","aat","concept",["http://vocab.getty.edu/aat/300194507"],[],"","",null,null,"",[],2,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300194507','["http://vocab.getty.edu/aat/300194507","containers by form","aat","guide",["http://vocab.getty.edu/aat/300197197"],[],"","",null,null,"",[],3,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300197197','["http://vocab.getty.edu/aat/300197197","containers (receptacles)","aat","concept",["http://vocab.getty.edu/aat/300045611"],[],"","",null,null,"",[],2,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300045611','["http://vocab.getty.edu/aat/300045611","Containers (hierarchy name)","aat","guide",["http://vocab.getty.edu/aat/300264551"],[],"","",null,null,"",[],3,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300264551','["http://vocab.getty.edu/aat/300264551","Furnishings and Equipment (hierarchy name)","aat","guide",["http://vocab.getty.edu/aat/300264092"],[],"","",null,null,"",[],3,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300264092','["http://vocab.getty.edu/aat/300264092","Objects Facet","aat","guide",[],[],"","",null,null,"",[],2,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300249395','["http://vocab.getty.edu/aat/300249395","Animalia (kingdom)","aat","concept",["http://vocab.getty.edu/aat/300265677"],["Animal Kingdom","Metazoa","animals","kingdom Animalia"],"","",null,null,"",[],6,["","","","",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300265677','["http://vocab.getty.edu/aat/300265677","Eukaryota (domain)","aat","concept",["http://vocab.getty.edu/aat/300390503"],["eukaryotes"],"","",null,null,"",[],3,["",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300390503','["http://vocab.getty.edu/aat/300390503","living organisms (entities)","aat","concept",["http://vocab.getty.edu/aat/300265673"],["organisms (living organisms)"],"","",null,null,"",[],3,["",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300265673','["http://vocab.getty.edu/aat/300265673","Living Organisms (hierarchy name)","aat","guide",["http://vocab.getty.edu/aat/300264089"],[],"","",null,null,"",[],3,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300264089','["http://vocab.getty.edu/aat/300264089","Agents Facet","aat","guide",[],[],"","",null,null,"",[],2,[""],null,""]');
INSERT INTO "concepts" VALUES('http://id.loc.gov/authorities/subjects/sh85038796','["http://id.loc.gov/authorities/subjects/sh85038796","Dogs","lcsh","concept",[],[],"","",null,null,"",[],1,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300249525','["http://vocab.getty.edu/aat/300249525","animals","aat","concept",["http://vocab.getty.edu/aat/300249491"],[],"","",null,null,"",[],2,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300249491','["http://vocab.getty.edu/aat/300249491","animals by form","aat","guide",["http://vocab.getty.edu/aat/300249395"],[],"","",null,null,"",[],3,[""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300250130','["http://vocab.getty.edu/aat/300250130","Canis familiaris (species)","aat","concept",["http://vocab.getty.edu/aat/300265707"],["dogs (species)"],"","",null,null,"",[],3,["",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300265707','["http://vocab.getty.edu/aat/300265707","Mammalia (class)","aat","concept",["http://vocab.getty.edu/aat/300265720"],["mammals"],"","",null,null,"",[],3,["",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300265720','["http://vocab.getty.edu/aat/300265720","Vertebrata (subphylum)","aat","concept",["http://vocab.getty.edu/aat/300266513"],["Craniata","craniates","vertebrates","vertebrate animals"],"","",null,null,"",[],6,["","","","",""],null,""]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300266513','["http://vocab.getty.edu/aat/300266513","Chordata (phylum)","aat","concept",["http://vocab.getty.edu/aat/300249395"],["chordates"],"","",null,null,"",[],3,["",""],null,""]');
CREATE TABLE decisions (
            number INTEGER PRIMARY KEY, work TEXT NOT NULL REFERENCES works (key), action TEXT NOT NULL,
            subject TEXT NOT NULL, label TEXT NOT NULL, change TEXT NOT NULL, reviewer TEXT NOT NULL,
            at TEXT NOT NULL, seconds REAL, reason TEXT NOT NULL, token TEXT UNIQUE, batch TEXT NOT NULL DEFAULT '', trail TEXT NOT NULL DEFAULT '[]');
INSERT INTO "decisions" VALUES(1,'1','accept','371bfa3b0844','Canis familiaris (species)','{"status":"accepted"}','first','2027-01-02T16:51:28+00:00',NULL,'',NULL,'','[]');
INSERT INTO "decisions" VALUES(2,'1','note','work','Check the collar','{}','first','2027-01-02T16:51:28+00:00',NULL,'',NULL,'','[]');
INSERT INTO "decisions" VALUES(3,'1','done','work','Done','{"on":true}','first','2027-01-02T16:51:28+00:00',NULL,'',NULL,'','[]');
CREATE TABLE items (
            number INTEGER PRIMARY KEY, work TEXT NOT NULL REFERENCES works (key), sentence TEXT NOT NULL,
            term TEXT NOT NULL, UNIQUE (work, sentence, term));
CREATE TABLE labels (
            item INTEGER NOT NULL REFERENCES items, reviewer TEXT NOT NULL, purpose TEXT NOT NULL, labels TEXT NOT NULL,
            seconds REAL);
CREATE TABLE listed (
            work INTEGER NOT NULL, key TEXT NOT NULL, concept TEXT NOT NULL, label TEXT NOT NULL,
            vocabulary TEXT NOT NULL, role TEXT NOT NULL, categories TEXT NOT NULL, score REAL NOT NULL,
            verdict TEXT NOT NULL, PRIMARY KEY (work, key)) WITHOUT ROWID;
INSERT INTO "listed" VALUES(1,'35f1070daead','fa76d99ad957','Baskets','local','about','',1.0,'cataloged');
INSERT INTO "listed" VALUES(1,'371bfa3b0844','371bfa3b0844','Canis familiaris (species)','aat','depicts','ImgContent',0.996,'accepted');
INSERT INTO "listed" VALUES(1,'60b0a6fb7b1a','60b0a6fb7b1a','animals','aat','depicts','ImgContent',0.822,'proposed');
CREATE TABLE matches (
            number INTEGER PRIMARY KEY AUTOINCREMENT, source INTEGER NOT NULL REFERENCES sources, name TEXT NOT NULL,
            work TEXT NOT NULL REFERENCES works (key), status TEXT NOT NULL, reason TEXT NOT NULL, offer TEXT NOT NULL,
            UNIQUE (source, name, work));
CREATE TABLE passages (
            work TEXT NOT NULL REFERENCES works (key), position INTEGER NOT NULL, key TEXT NOT NULL,
            kind TEXT NOT NULL, text TEXT NOT NULL, citation TEXT NOT NULL, refs TEXT NOT NULL,
            sentences TEXT NOT NULL, origin TEXT NOT NULL DEFAULT '', PRIMARY KEY (work, position));
INSERT INTO "passages" VALUES('1',0,'3e5d5c6dffce','title','A Dog','catalog.csv','[]','[[0,5,["ImgContent"]]]','');
CREATE TABLE progress (
            number INTEGER PRIMARY KEY, key TEXT NOT NULL, source INTEGER NOT NULL, status TEXT NOT NULL,
            flags TEXT NOT NULL, words TEXT NOT NULL);
INSERT INTO "progress" VALUES(1,'1',1,'done','note','1 a dog');
CREATE TABLE prose (
            number INTEGER PRIMARY KEY AUTOINCREMENT, source INTEGER NOT NULL REFERENCES sources, text TEXT NOT NULL,
            citation TEXT NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('imported','[]');
INSERT INTO "settings" VALUES('headers','["449f9fc17a3d"]');
INSERT INTO "settings" VALUES('columns','{}');
INSERT INTO "settings" VALUES('base','"https://example.org/old/"');
INSERT INTO "settings" VALUES('proposed with','["starter"]');
CREATE TABLE sources (number INTEGER PRIMARY KEY, name TEXT NOT NULL, is_book INTEGER NOT NULL DEFAULT 0);
INSERT INTO "sources" VALUES(1,'catalog.csv',0);
CREATE TABLE terms (
            work TEXT NOT NULL REFERENCES works (key), key TEXT NOT NULL, uri TEXT, label TEXT NOT NULL,
            vocabulary TEXT NOT NULL, role TEXT NOT NULL, kind TEXT NOT NULL, score REAL NOT NULL,
            status TEXT NOT NULL, reason TEXT NOT NULL, evidence TEXT NOT NULL, rivals TEXT NOT NULL,
            PRIMARY KEY (work, key)) WITHOUT ROWID;
INSERT INTO "terms" VALUES('1','35f1070daead',NULL,'Baskets','local','about','',1.0,'cataloged','','[]','["http://vocab.getty.edu/aat/300194498"]');
INSERT INTO "terms" VALUES('1','371bfa3b0844','http://vocab.getty.edu/aat/300250130','Canis familiaris (species)','aat','depicts','Being',0.996,'proposed','','[["3e5d5c6dffce",null,2,5,"Dog",["ImgContent"]]]','["http://id.loc.gov/authorities/subjects/sh85038796"]');
INSERT INTO "terms" VALUES('1','60b0a6fb7b1a','http://vocab.getty.edu/aat/300249525','animals','aat','depicts','Being',0.822,'proposed','Suggested by “Dog”','[["3e5d5c6dffce",null,2,5,"Dog",["ImgContent"]]]','["http://vocab.getty.edu/aat/300249395"]');
CREATE TABLE works (
            number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, source INTEGER NOT NULL REFERENCES sources,
            analysed TEXT, id TEXT NOT NULL, title TEXT NOT NULL, creator TEXT NOT NULL, date TEXT NOT NULL,
            medium TEXT NOT NULL, culture TEXT NOT NULL, subjects TEXT NOT NULL, images TEXT NOT NULL,
            original TEXT NOT NULL, headings TEXT NOT NULL DEFAULT '[]', UNIQUE (source, id));
INSERT INTO "works" VALUES(1,'1',1,'a3d7adabf99d','1','A Dog','','','','','["Baskets"]','[["dog.jpg","dog.jpg",""]]','[["id","1"],["title","A Dog"],["image","dog.jpg"],["subjects","Baskets"]]','[]');
CREATE INDEX works_by_id ON works (id);
CREATE INDEX works_by_title ON works (title);
CREATE INDEX decisions_by_work ON decisions (work);
CREATE TRIGGER no_update_of_decisions BEFORE UPDATE ON decisions
                BEGIN SELECT raise(ABORT, 'a decision is never changed'); END;
CREATE TRIGGER no_delete_of_decisions BEFORE DELETE ON decisions
                BEGIN SELECT raise(ABORT, 'a decision is never changed'); END;
CREATE INDEX matches_by_work ON matches (work);
CREATE INDEX matches_by_status ON matches (status);
CREATE INDEX decisions_by_batch ON decisions (batch) WHERE batch != '';
CREATE INDEX decisions_by_reviewer ON decisions (reviewer);
CREATE INDEX listed_by_concept ON listed (concept, verdict, label, vocabulary);
DELETE FROM "sqlite_sequence";
COMMIT;
PRAGMA application_id = 1280134738;
PRAGMA user_version = 2;
