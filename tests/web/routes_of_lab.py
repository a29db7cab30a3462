"""Who may use the lab's routes, in the form of test_who_may.py."""

ROUTES = []
