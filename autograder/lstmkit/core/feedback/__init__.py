"""Says what is wrong: names the mistake, locates it, probes it, words it and draws it."""
