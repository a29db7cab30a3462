"""Who may use the review's routes, in the form of test_who_may.py."""

ROUTES = []
