title: A holiday for two
short_description: "Any two of six travellers plan a trip together: fifteen negotiations in one."
long_description: |
  Two friends have the same fortnight off work and want to spend some of it away together. They
  must choose **where to go, where to sleep, how to get there and how long to stay**. If they
  cannot, each makes plans alone.

  There are six travellers to choose from. Deal one to each player, and keep the cards hidden:
  some pairs get along easily, and others have little in common.

issue_description:
  Place: Where to go
  Lodging: Where to sleep
  Transport: How to get there
  Nights: How long to stay
issue_format:
  Nights: "{} nights"

role_descriptions:
  Gourmet: |
    You travel to eat. Wine country is best and a capital will do. You want a guest house with a
    good table, and ideally a car to reach the vineyards.
  Green traveller: |
    You have all but given up flying, and dislike driving. Go by train or coach and you are easy
    about the rest, though you like mountains and long stays.
  Hiker: |
    You want mountains, or failing that some hills with vines on them. You sleep best in a tent,
    and ten nights would be just right for a long trail.
  Saver: |
    You are saving for a deposit. Beds are the big expense, so you would camp, take the coach
    and come home soon. Where you go hardly matters.
  Sightseer: |
    You go for museums and theatres, so it should be a capital, or at least somewhere with old
    towns. Five nights is ideal; after a week you are restless.
  Sunbather: |
    You are worn out, and want a beach and a proper hotel for as long as possible. You would
    fly, but the journey is the least of it.
hints:
  Gourmet:
    Most important issue: Place
    Target Place: Wine country
  Green traveller:
    Most important issue: Transport
    Target Transport: Train
  Hiker:
    Most important issue: Place
    Target Place: Mountains
  Saver:
    Most important issue: Lodging
    Target Lodging: Tent
  Sightseer:
    Most important issue: Place
    Target Place: Capital city
  Sunbather:
    Most important issue: Place
    Target Place: Beach

seats: 2
tags: [profile pool, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
