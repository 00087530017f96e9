"""Bringing files into a project: telling new works from known ones, and matching books and pictures to records."""
