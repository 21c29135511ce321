"""The editors in the lessons: their questions, their HTML, and the Python that checks them in the browser."""
