calls!(Synonyms:);
