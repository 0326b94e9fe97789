title: Sharing the river
short_description: A city, a farming valley and a wetland trust set the rules for a dry summer.
long_description: |
  After a winter with little snow, the reservoir is half empty. The river below it supplies a
  city, waters a valley of orchards, and ends in a protected wetland.

  The water authority has asked the three users for a joint plan. **All three must sign.** If
  they do not, it will impose emergency cuts on everyone and close the matter until next year.

issue_description:
  Irrigation cut: How much less the farms may draw than last year
  City limits: What households are asked to give up
  Wetland flow: The least that must reach the wetland
  Drip fund: What the city pays towards drip irrigation
  First claim: Who is served first if the drought lasts into autumn
issue_format:
  Irrigation cut: "{}%"
  Wetland flow: "{} m³/s"
  Drip fund: "€{} million"
value_labels:
  Drip fund: {0: Nothing}

role_descriptions:
  City: |
    You speak for 300,000 residents, with an election in October. They will put up with a hosepipe
    ban, but would punish you for rationing. Next you want first claim on the water if the drought
    goes on. Money is easier to find than water, so you can pay the farms to use less.
  Farmers: |
    Your trees can stand a cut of 10%, and survive 20%; beyond that you lose next year's crop as
    well. Drip irrigation would protect you for good, if someone else paid for it. What the city
    asks of its households matters little to you.
  Wetland trust: |
    Below six cubic metres a second, salt water creeps into the reed beds where the birds nest.
    Securing that flow is why you came. You also welcome anything that leaves more water in the
    river, whoever gives it up.
hints:
  City:
    Most important issue: City limits
    Without a deal: Emergency cuts, with rationing likely by August
  Farmers:
    Most important issue: Irrigation cut
    Without a deal: Emergency cuts, and no fund
  Wetland trust:
    Most important issue: Wetland flow
    Without a deal: Emergency cuts, with no promise to the wetland

tags: [multiparty, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
