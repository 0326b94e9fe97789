title: The old station
short_description: Five parties vote on a plan for a disused station, and two of them have a veto.
long_description: |
  The last train left thirty years ago. The council owns the station, a developer wants to build
  flats on it, and the region will clean the soil if the plan has broad support.

  Five parties sit on the panel. They must settle **the train shed, the height, the share of
  low-rent flats, the ground floor and the town's grant**. A plan needs four of the five votes,
  and cannot go ahead without the council's land or the developer's money.

quorum: 4
veto: [Council, Developer]

issue_description:
  Train shed: What becomes of the iron and glass hall
  Height: Of the new blocks
  Low-rent flats: The share that is let below the market rent
  Ground floor: What faces the street
  Town's grant: Public money for the square and its car park

role_descriptions:
  Council: |
    The town is in debt, so above all keep the grant small. You were elected on a promise of homes:
    more storeys and more low rents both count. A clinic and library would please the voters.
    Keeping the shed's front is enough for you, since the whole hall would be yours to maintain.
  Developer: |
    Height pays for everything, and low rents eat nearly as much as height brings in. The shed is
    in the way, though you could build behind its front. A supermarket is the safest tenant. A
    grant is welcome, but it is the least of your concerns.
  Heritage trust: |
    The shed is the last of its kind in the region, and saving it comes first. Towers would dwarf
    it. A market would bring it back to life, and a grant would give it a proper square. You have
    no view on rents, and no veto: the others can pass a plan without you.
  Tenants: |
    Nine hundred families are waiting for a home. You want low rents above all, and more storeys
    mean more flats. People need a clinic, or failing that cheap food. Money spent on old iron or
    on car parks houses nobody. You have no veto, so find allies early.
  Traders: |
    A supermarket would finish the high street, and a market hall would revive it. Next you need
    the grant, because it pays for parking. More residents mean more customers, the richer the
    better, and a restored shed would draw visitors. You have no veto, but your vote may be the fourth.
hints:
  Council:
    Most important issue: Town's grant
    Without a deal: The site stays fenced off until after the election
  Developer:
    Most important issue: Height
    Without a deal: You build in the next town
  Heritage trust:
    Most important issue: Train shed
    Without a deal: The shed stands, and goes on rusting
  Tenants:
    Most important issue: Low-rent flats
    Without a deal: You campaign for another site
  Traders:
    Most important issue: Ground floor
    Without a deal: Trade stays slow, but no supermarket comes
human_role: Council

tags: [points table, quorum, multiparty, narrow zone]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
