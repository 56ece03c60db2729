"""One part for each way in which rummies differ. Each plays its share of the rulebook."""
