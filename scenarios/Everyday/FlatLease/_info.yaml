title: Renting a flat
short_description: A landlord and a tenant settle the rent, and the four terms that come with it.
long_description: |
  A two-room flat near the university falls empty at the end of the month. The landlord has
  checked the references of someone who liked it at the viewing, and who has a cat.

  They meet to fill in **the five blanks in the lease**. If they cannot, the flat is advertised
  again and the search goes on.

issue_description:
  Rent: Paid each month
  Term: How long the tenant is bound to stay
  Deposit: Held until the tenant leaves
  Cat: Whether the cat may move in, and use the garden
  Repairs: What the landlord does before the tenant moves in
issue_format:
  Rent: "€{:,}"
  Term: "{} months"
  Deposit: "{} months' rent"
value_labels:
  Deposit: {1: 1 month's rent}

role_descriptions:
  Landlord: |
    Rent matters most, but your last two tenants left within a year, and the empty months wiped
    out your profit. You want a long lease and a solid deposit. You would rather not have a cat,
    though the carpets are old anyway, and you can do repairs cheaply yourself.
  Tenant: |
    Rent matters most, but leaving the cat with your parents would be nearly as bad as paying
    the top rate. You cook every day, and the cooker is ancient. You have savings for a deposit
    and a three-year job, so a long lease is only a small worry.
hints:
  Landlord:
    Most important issue: Rent
    Without a deal: The flat stands empty for a month or two
  Tenant:
    Most important issue: Rent
    Without a deal: You take a smaller flat, further out
human_role: Tenant

tags: [beginner, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
