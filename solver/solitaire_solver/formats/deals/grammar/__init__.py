"""The one grammar of what people type: a kind for each line, where a deal ends, and what its lines say."""
