"""What happened in negotiations: reading results, scoring them, and printing the scores."""
