"""The course, drills, reviews, analysis and statistics, as plain values and logic."""
