"""From a work's text to ranked, typed and linked terms."""
