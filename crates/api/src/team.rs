calls!(Team:);
