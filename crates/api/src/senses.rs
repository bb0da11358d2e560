calls!(Senses:);
