calls!(Hierarchy:);
