"""Building a hero: attributes, classes and skills, within budgets."""
