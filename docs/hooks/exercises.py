"""Puts an editor for each coding question into its lesson."""
