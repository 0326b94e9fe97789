"""What other programs save of their negotiations: HANI, HANI2 and NegMAS's tournaments."""
