"""The grammar of typed deals: what kind each line is, where a deal ends, and what its lines say."""
