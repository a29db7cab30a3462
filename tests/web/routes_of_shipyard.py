"""Who may use the shipyard's routes, in the form of test_who_may.py."""

ROUTES = []
