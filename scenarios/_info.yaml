description: >-
  Negotiations to teach with, to play against an agent, or to test one on. Each has a story, a
  private brief for every role, its figures, and a download that loads in NegMAS.
