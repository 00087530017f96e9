"""Every way in: the command line and the review page."""
