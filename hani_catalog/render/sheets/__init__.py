"""Role sheets, from which a student can score any deal by hand, and the teacher's key."""
