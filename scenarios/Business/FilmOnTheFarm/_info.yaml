title: A film on the farm
short_description: A producer hires a farm as a location, and not every term is the fight that it seems.
long_description: |
  A film company has found the farmhouse for its period drama. Its scout, who has since left,
  wrote to ask about three weeks in June. The farmer's agent wrote back that June would be
  difficult, and offered August.

  Now the farmer and the producer meet for the first time, to settle **the fee, the month, night
  shoots, work on the barn and the use of the farm's name**.

issue_description:
  Fee: For three weeks' filming
  Month: When the crew comes
  Night shoots: Filming under lamps, until dawn
  Barn: What the crew's carpenters do to it
  Farm's name: Whether the public learns where the film was made

role_descriptions:
  Farmer: |
    The fee comes first, but the barn's roof will not last another winter, and a new one is worth
    nearly as much. Your agent did not ask you before offering August, which is harvest. June is
    haymaking, and only by October are the fields clear. You expect that the film people will want
    sunshine. Lamps at night upset the cows a little, and you would rather not have sightseers.
  Producer: |
    The budget is tight, so watch the fee. The best scenes are set at night, and you need as many
    night shoots as you can get. Since the scout wrote, the script has moved to autumn, and your
    lead is busy in early summer: the later the better. You expect that a farmer will not want
    lorries on wet ground. Your carpenters have time to spare, and a named farm helps to sell the film.
hints:
  Farmer:
    Most important issue: Fee
    Without a deal: You let a field to campers
  Producer:
    Most important issue: Fee
    Without a deal: You build the farmhouse in a studio
human_role: Farmer

tags: [points table, compatible issues, log-rolling, beginner]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
