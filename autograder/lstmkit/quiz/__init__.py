"""A quiz with each student's own numbers. `item` and `kinds` know nothing of paper, Moodle or marks."""
