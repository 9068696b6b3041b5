"""The endpoints, a module for each view of the page."""
