"""The action rules of Outlaws of the Water Margin: two dice, under a chance, for a degree."""
