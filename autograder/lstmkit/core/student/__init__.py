"""What only students run: the release's own files, and the check before handing in."""
