title: The museum loan
short_description: A national museum and a small town's museum arrange the loan of a famous bronze.
long_description: |
  A national museum owns a bronze horse that was dug up a century ago near a small town. The
  town's museum turns a hundred next year, and has asked to borrow it.

  The two directors have never met, and each expects the other to be difficult. They have **six
  points** to settle before the loan can be announced.

issue_description:
  Length: How long the horse is away
  Opening: When the loan begins
  Display: How the horse is shown
  Insurance: Who pays the premium
  Return loan: What the town lends in exchange
  Catalogue: Who publishes the book of the exhibition
issue_format:
  Length: "{} months"

role_descriptions:
  National museum: |
    Visitors ask for the horse, so keep the loan short. Its gallery closes for rewiring in May,
    which you have not announced. Your conservators want a climate case. You have long wished to
    study the harness that was found with the horse. Insurance is a small sum to you, and a
    joint catalogue would please your trustees.
  Town museum: |
    You want the horse for as long as possible, from May, when the tourists come. The premium
    would swallow much of your budget. A donor has offered a climate case that you could keep
    afterwards. Your own finds are mostly in store, and you would value a famous name beside
    yours on the catalogue.
hints:
  National museum:
    Most important issue: Length
    Target Opening: May
    Without a deal: The horse goes into store, and the press complains
  Town museum:
    Most important issue: Length
    Target Opening: May
    Without a deal: You show a replica
human_role: Town museum

tags: [compatible issues, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
