calls!(Scoring:);
