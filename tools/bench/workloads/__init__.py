"""Each kind of work, as a plain script and as its peers would do it."""
