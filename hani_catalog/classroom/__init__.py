"""A class of students: who plays what, each student's private link, and the deal codes that they hand in."""
