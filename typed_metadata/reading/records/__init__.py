"""Catalog records: sheets, and the XML and JSON standards of museums and libraries."""
