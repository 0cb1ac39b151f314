# In a checkout, mypy knows the package by its folder's name, `ai`.
