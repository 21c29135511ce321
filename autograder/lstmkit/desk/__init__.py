"""The review desk: the class report with its controls switched on. It reads and writes one results folder."""
