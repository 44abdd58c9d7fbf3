"""Getting better: first aid, healing, rest and the clinic."""
