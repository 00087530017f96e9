-- A project as Limner 0.1.0 wrote it.
PRAGMA application_id = 1280134738;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE concepts (uri TEXT PRIMARY KEY, concept TEXT NOT NULL);
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300249525','["http://vocab.getty.edu/aat/300249525","animals","aat","concept",["http://vocab.getty.edu/aat/300249491"],[],"","",null,null,"",[],2]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300249491','["http://vocab.getty.edu/aat/300249491","animals by form","aat","guide",["http://vocab.getty.edu/aat/300249395"],[],"","",null,null,"",[],3]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300249395','["http://vocab.getty.edu/aat/300249395","Animalia (kingdom)","aat","concept",["http://vocab.getty.edu/aat/300265677"],["Animal Kingdom","Metazoa","animals","kingdom Animalia"],"","",null,null,"",[],6]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300265677','["http://vocab.getty.edu/aat/300265677","Eukaryota (domain)","aat","concept",["http://vocab.getty.edu/aat/300390503"],["eukaryotes"],"","",null,null,"",[],3]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300390503','["http://vocab.getty.edu/aat/300390503","living organisms (entities)","aat","concept",["http://vocab.getty.edu/aat/300265673"],["organisms (living organisms)"],"","",null,null,"",[],3]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300265673','["http://vocab.getty.edu/aat/300265673","Living Organisms (hierarchy name)","aat","guide",["http://vocab.getty.edu/aat/300264089"],[],"","",null,null,"",[],3]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300264089','["http://vocab.getty.edu/aat/300264089","Agents Facet","aat","guide",[],[],"","",null,null,"",[],2]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300250130','["http://vocab.getty.edu/aat/300250130","Canis familiaris (species)","aat","concept",["http://vocab.getty.edu/aat/300265707"],["dogs (species)"],"","",null,null,"",[],3]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300265707','["http://vocab.getty.edu/aat/300265707","Mammalia (class)","aat","concept",["http://vocab.getty.edu/aat/300265720"],["mammals"],"","",null,null,"",[],3]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300265720','["http://vocab.getty.edu/aat/300265720","Vertebrata (subphylum)","aat","concept",["http://vocab.getty.edu/aat/300266513"],["Craniata","craniates","vertebrates","vertebrate animals"],"","",null,null,"",[],6]');
INSERT INTO "concepts" VALUES('http://vocab.getty.edu/aat/300266513','["http://vocab.getty.edu/aat/300266513","Chordata (phylum)","aat","concept",["http://vocab.getty.edu/aat/300249395"],["chordates"],"","",null,null,"",[],3]');
INSERT INTO "concepts" VALUES('http://id.loc.gov/authorities/subjects/sh85038796','["http://id.loc.gov/authorities/subjects/sh85038796","Dogs","lcsh","concept",[],[],"","",null,null,"",[],1]');
CREATE TABLE decisions (
            number INTEGER PRIMARY KEY, work TEXT NOT NULL REFERENCES works (key), action TEXT NOT NULL,
            subject TEXT NOT NULL, label TEXT NOT NULL, change TEXT NOT NULL, reviewer TEXT NOT NULL,
            at TEXT NOT NULL, seconds REAL, reason TEXT NOT NULL, token TEXT UNIQUE);
INSERT INTO "decisions" VALUES(1,'1','accept','371bfa3b0844','Canis familiaris (species)','{"status":"accepted"}','Reviewer','2027-01-02T14:46:45+00:00',NULL,'',NULL);
CREATE TABLE passages (
            work TEXT NOT NULL REFERENCES works (key), position INTEGER NOT NULL, key TEXT NOT NULL,
            kind TEXT NOT NULL, text TEXT NOT NULL, citation TEXT NOT NULL, refs TEXT NOT NULL,
            sentences TEXT NOT NULL, PRIMARY KEY (work, position));
INSERT INTO "passages" VALUES('1',0,'3e5d5c6dffce','title','A Dog','catalog.csv','[]','[[0,5,["ImgContent"]]]');
INSERT INTO "passages" VALUES('m',0,'c91499c9c848','title','Mill','','[]','[[0,4,["ImgContent"]]]');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('base','"urn:uuid:d469a292-5699-4644-af2c-10606e8392f4#"');
INSERT INTO "settings" VALUES('imported','["book.xml","catalog.csv"]');
INSERT INTO "settings" VALUES('proposed with','["starter"]');
CREATE TABLE sources (number INTEGER PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "sources" VALUES(1,'catalog.csv');
INSERT INTO "sources" VALUES(2,'book.xml');
CREATE TABLE terms (
            work TEXT NOT NULL REFERENCES works (key), key TEXT NOT NULL, uri TEXT, label TEXT NOT NULL,
            vocabulary TEXT NOT NULL, role TEXT NOT NULL, kind TEXT NOT NULL, score REAL NOT NULL,
            status TEXT NOT NULL, reason TEXT NOT NULL, evidence TEXT NOT NULL, rivals TEXT NOT NULL,
            PRIMARY KEY (work, key)) WITHOUT ROWID;
INSERT INTO "terms" VALUES('1','35f1070daead',NULL,'Baskets','local','about','',1.0,'cataloged','','[]','[]');
INSERT INTO "terms" VALUES('1','371bfa3b0844','http://vocab.getty.edu/aat/300250130','Canis familiaris (species)','aat','depicts','Being',0.996,'proposed','','[["3e5d5c6dffce",null,2,5,"Dog",["ImgContent"]]]','["http://id.loc.gov/authorities/subjects/sh85038796"]');
INSERT INTO "terms" VALUES('1','60b0a6fb7b1a','http://vocab.getty.edu/aat/300249525','animals','aat','depicts','Being',0.822,'proposed','Suggested by “Dog”','[["3e5d5c6dffce",null,2,5,"Dog",["ImgContent"]]]','["http://vocab.getty.edu/aat/300249395"]');
INSERT INTO "terms" VALUES('m','901fac08e3b4',NULL,'mill','local','workType','WorkForm',0.993,'proposed','','[["c91499c9c848",null,0,4,"Mill",["ImgContent"]]]','[]');
CREATE TABLE works (
            number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, source INTEGER NOT NULL REFERENCES sources,
            analysed TEXT, id TEXT NOT NULL, title TEXT NOT NULL, creator TEXT NOT NULL, date TEXT NOT NULL,
            medium TEXT NOT NULL, culture TEXT NOT NULL, subjects TEXT NOT NULL, images TEXT NOT NULL,
            original TEXT NOT NULL, UNIQUE (source, id));
INSERT INTO "works" VALUES(1,'1',1,'cb6ceee7f577','1','A Dog','','','','','["Baskets"]','[["dog.jpg","dog.jpg"]]','[["id","1"],["title","A Dog"],["image","dog.jpg"],["subjects","Baskets"]]');
INSERT INTO "works" VALUES(2,'m',2,'cb6ceee7f577','m','Mill','','','','','[]','[["m.jpg","m.jpg"]]','[["figure","<figure xml:id=\"m\"><graphic url=\"m.jpg\"/><head>Mill</head></figure>"]]');
CREATE INDEX works_by_id ON works (id);
CREATE INDEX works_by_title ON works (title);
CREATE INDEX decisions_by_work ON decisions (work);
CREATE TRIGGER no_update_of_decisions BEFORE UPDATE ON decisions
                BEGIN SELECT raise(ABORT, 'a decision is never changed'); END;
CREATE TRIGGER no_delete_of_decisions BEFORE DELETE ON decisions
                BEGIN SELECT raise(ABORT, 'a decision is never changed'); END;
COMMIT;
