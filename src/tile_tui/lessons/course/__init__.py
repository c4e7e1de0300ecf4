"""The course: five lessons, one for each habit."""
