/** A finished game as a row of the table that `hani-catalog score` reads. */

const FORMULA_START = /(^|;)(?=[\s"]*[-=+@－＝＋＠])/g;
const NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/;

/** The headings and the cells. A column with a party's name says who played that party. */
export function resultRows(game, player) {
  const { columns, issues, id } = game.deals;
  const players = columns.players.map((heading, side) => {
    return [heading, side === game.side ? player : `Computer (${game.temper})`];
  });
  const terms = issues.map((issue, position) => [issue.name, game.deal ? stored(issue, game.deal[position]) : ""]);
  const pairs = [
    [columns.scenario, id],
    ...players,
    [columns.opponent, game.temper],
    [columns.ending, game.ending.replace("you", "player").replace("they", "computer")],
    ...columns.clocks.map(({ heading, times }) => [heading, String(times[game.round])]),
    ...terms,
  ];
  return [pairs.map(([heading]) => heading), pairs.map(([, text]) => text)];
}

function stored(issue, value) {
  const text = (issue.values ?? issue.labels)[value];
  // In some countries 2.375 is over two thousand, and a continuous issue could take either.
  return issue.isContinuous && /\.\d{3}$/.test(text) ? `${text}0` : text;
}

/** Rows as text with a separator, in which nothing can become a spreadsheet's formula. */
export function delimited(rows, separator) {
  const lines = rows.map((cells) => cells.map(guarded).join(separator));
  return `${lines.join("\n")}\n`;
}

function guarded(text) {
  const inert = NUMBER.test(text) ? text : text.replace(FORMULA_START, "$1'");
  return /[\t\n\r,;"]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
