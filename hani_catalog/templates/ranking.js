// Shows any one negotiation of a ranking's page. What the players wrote is only ever set as text.
{
  const viewer = document.getElementById("hc-negotiations");
  const scenarios = JSON.parse(viewer.dataset.negotiations);
  const [scenarioList, playerList, gameList] = viewer.querySelectorAll("select");

  const fill = (list, choices) => list.replaceChildren(...choices.map(([value, text]) => new Option(text, value)));

  const rowOf = (tag, cells) => {
    const row = document.createElement("tr");
    for (const [text, className] of cells) {
      row.append(Object.assign(document.createElement(tag), { textContent: text, className: className ?? "" }));
    }
    return row;
  };

  const optionsOf = (scenario, outcome) =>
    scenario.outcomes[outcome][0].map((option, issue) => scenario.issues[issue][1][option]);

  const endingOf = (scenario, game) => {
    const sentences = [];
    if (game.failure) {
      const [party, reason] = game.failure;
      sentences.push(party === null ? "It failed." : `It failed through ${game.players[party]}.`, reason);
    } else if (game.deal === null) {
      sentences.push("No deal.");
    } else {
      const terms = optionsOf(scenario, game.deal).map((option, issue) => `${scenario.issues[issue][0]}: ${option}`);
      sentences.push(game.status === "agreed" ? "Agreed." : "Voted down.", `${terms.join("; ")}.`);
    }
    const advantages = scenario.parties.map((party, side) => `${party} ${game.advantages[side]}`);
    sentences.push(`Advantage: ${advantages.join(", ")}.`);
    if (!game.offers.length) sentences.push("No offers were saved.");
    return sentences.join(" ");
  };

  const showGame = () => {
    const scenario = scenarios[scenarioList.value];
    const game = scenario.games[gameList.value];
    const hasMessages = game.closing || game.offers.some((offer) => offer.length > 3);
    const speaker = (side) => [[game.players[side], `(${scenario.parties[side]})`].join(" ")];
    const said = (message) => (hasMessages ? [[message ?? "", "hc-message"]] : []);

    const rows = game.offers.map(([step, side, outcome, message]) => {
      const options = optionsOf(scenario, outcome).map((option) => [option]);
      const utilities = scenario.outcomes[outcome][1].map((utility) => [utility, "n"]);
      return rowOf("td", [[step, "n"], speaker(side), ...said(message), ...options, ...utilities]);
    });
    if (game.closing) rows.push(rowOf("td", [["End", "n"], speaker(game.closing[0]), ...said(game.closing[1])]));
    const headings = [
      ["Step", "n"],
      ["From"],
      ...said("Message"),
      ...scenario.issues.map(([name]) => [name]),
      ...scenario.parties.map((party) => [`Worth to ${party}`, "n"]),
    ];
    viewer.querySelector("p").textContent = endingOf(scenario, game);
    viewer.querySelector("thead").replaceChildren(rowOf("th", headings));
    viewer.querySelector("tbody").replaceChildren(...rows);
    viewer.querySelector(".hc-wide").hidden = !rows.length;
  };

  const listGames = () => {
    const choices = [];
    for (const [number, game] of scenarios[scenarioList.value].games.entries()) {
      if (playerList.value && !game.players.includes(playerList.value)) continue;
      const repeat = Number(game.repeat) ? `, repeat ${game.repeat}` : "";
      choices.push([number, `${game.players.map((player) => player || "?").join(" v ")}${repeat}: ${game.status}`]);
    }
    fill(gameList, choices);
    showGame();
  };

  const listPlayers = () => {
    const chosen = playerList.value;
    const players = [...new Set(scenarios[scenarioList.value].games.flatMap((game) => game.players))].filter(Boolean);
    fill(playerList, [["", "Any"], ...players.sort().map((player) => [player, player])]);
    playerList.value = players.includes(chosen) ? chosen : "";
    listGames();
  };

  const titleOf = ({ id, parties }) =>
    scenarios.filter((other) => other.id === id).length > 1 ? `${id} (${parties.join(", ")})` : id;

  fill(
    scenarioList,
    scenarios.map((scenario, number) => [number, titleOf(scenario)]),
  );
  scenarioList.addEventListener("change", listPlayers);
  playerList.addEventListener("change", listGames);
  gameList.addEventListener("change", showGame);
  listPlayers();
}
