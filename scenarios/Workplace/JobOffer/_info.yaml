title: The job offer
short_description: A candidate and a recruiter work through the six terms of an engineer's contract.
long_description: |
  After three rounds of interviews, an instrument maker wants to hire a test engineer, and the
  engineer wants the job. The company has offices by the harbour, in the old town and at the
  airport.

  The recruiter has authority to settle **six terms** today. They form one contract, so nothing
  is agreed until everything is.

issue_description:
  Salary: Gross pay for a year
  Remote days: Days a week worked from home
  Start: Time until the first day
  Leave: Paid holiday each year
  Signing bonus: Paid once, with the first salary
  Office: Where the engineer is based
issue_format:
  Salary: "€{:,}"
  Remote days: "{} a week"
  Start: "In {} weeks"
  Leave: "{} days"
  Signing bonus: "€{:,}"
value_labels:
  Remote days: {0: None}
  Signing bonus: {0: None}

role_descriptions:
  Candidate: |
    Salary comes first, but working from home is close behind, because you look after your
    father on some afternoons. Longer leave would help too. You would enjoy a break before
    starting, and a bonus, but can do without either. The harbour office is a short walk from
    home. You hold a fair offer from a duller firm.
  Recruiter: |
    Salary sets a precedent for the whole team, so hold it down. Nearly as pressing, a product
    launch is slipping for want of this engineer, and every week counts. Bonuses come out of
    your own small budget; leave and home working cost you little. The empty desks are at the
    harbour. Your second-choice candidate would need months of training.
hints:
  Candidate:
    Most important issue: Salary
    Target Office: Harbour
    Without a deal: You take the other offer
  Recruiter:
    Most important issue: Salary
    Target Office: Harbour
    Without a deal: You hire the runner-up
human_role: Recruiter

tags: [compatible issues, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
