"""An oral check: three questions on a student's own code, whose answers are found by running it in a worker."""
