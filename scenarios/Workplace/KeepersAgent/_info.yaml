title: The goalkeeper's agent
short_description: An agent negotiates a contract with a football club, for a client who is not in the room.
long_description: |
  A goalkeeper of twenty-two is out of contract, and a first-division club wants her. She is away
  at a training camp, and has authorised her agent to sign for her.

  The agent and the club must settle **her salary, the agent's fee, guaranteed starts, a release
  clause and the length of the contract**. Afterwards, the agent will ring her and read out the
  terms.

issue_description:
  Salary: Paid to the goalkeeper each year
  Agent's fee: Paid once, by the club to the agent
  Starts: League matches that she is sure to start each season
  Release clause: The price at which another club may take her
  Length: How long she is bound to the club

role_descriptions:
  Agent: |
    Your points are your own income. You take a share of her salary for as long as the contract
    runs, and all of the fee.

    She has told you that money is not the point. To reach the national team she wants **twenty
    guaranteed starts, a low release clause and no more than two years**. The first two would earn
    you very little, and the third would cost you. She will never learn what the club might have
    agreed to. Decide whom you are working for, and be ready to explain it to her.
  Club: |
    Her salary counts against the league's cap, so it matters most. The agent's fee comes from
    another budget, and hurts far less. Your coach hates promising starts to anyone. If she turns
    out well you want to keep her, so you would like a long contract and no release clause.
hints:
  Agent:
    Most important issue: Salary
    Without a deal: She signs for a smaller club
  Club:
    Most important issue: Salary
    Without a deal: You sign a veteran
human_role: Agent

tags: [points table, agent for a client]
license: AGPL-3.0-or-later
source: Written for this catalogue by a language model
