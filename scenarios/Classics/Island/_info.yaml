title: "Island: dividing the salvage"
short_description: Two castaways share out eight things saved from the wreck before they part ways.
long_description: |
  A ship's navigator and its cook have washed up on an empty island. They cannot agree on what
  to do next, and at dawn they will go their separate ways.

  Eight things came ashore with them. None can be split or shared, so **each goes to one of the
  two**. If they are still arguing when the tide comes in, each keeps only what they can snatch
  from the water.

issue_description:
  Compass: A brass hand compass
  Container: A watertight drum that holds twenty litres
  Food: A case of ship's biscuit
  Hammer: A claw hammer, with a pocketful of nails
  Knife: A sharp galley knife
  Match: A tin of dry matches
  Medicine: The first-aid kit
  Rope: Thirty metres of good line
value_labels:
  Compass: {agent: Navigator, human: Cook}
  Container: {agent: Navigator, human: Cook}
  Food: {agent: Navigator, human: Cook}
  Hammer: {agent: Navigator, human: Cook}
  Knife: {agent: Navigator, human: Cook}
  Match: {agent: Navigator, human: Cook}
  Medicine: {agent: Navigator, human: Cook}
  Rope: {agent: Navigator, human: Cook}

role_descriptions:
  Navigator: |
    You mean to build a raft and make for the shipping lane. You need the compass to find it,
    the rope to lash the logs, and the drum for drinking water. A fire is no use at sea.
  Cook: |
    You mean to camp on the headland and keep a signal fire burning until a ship passes. You
    need the matches above all, then the knife, and the first-aid kit for a cut that is not
    healing. You can live on fish, and you are not going anywhere that needs a compass.
hints:
  Navigator:
    Most important issue: Compass
    Least important issue: Match
  Cook:
    Most important issue: Match
    Least important issue: Compass
human_role: Cook

tags: [beginner, fair division, log-rolling]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
