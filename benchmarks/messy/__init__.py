"""Made-up notebooks that are messy but right, and a comparison of `lstmkit grade` with a real kernel on them."""
