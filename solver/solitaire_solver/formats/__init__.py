"""Everything that is read or written: deals, transcripts, pages, formulas and files of results."""
