"""What a campaign is made of: typed fields, entities and sheets, house rules, seats and audiences."""
