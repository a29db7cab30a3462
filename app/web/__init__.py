"""The FastAPI application: the pages, and the API."""
