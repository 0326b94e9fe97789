"""Press Load and Start in HANI's own app, without a server, and write what a player would see as JSON.

Run as `play.py ROUNDS OUTPUT`, with HOME set to a scratch folder.
"""

import json
import socket
import sys
from pathlib import Path


def refuse(*arguments, **options):
    raise ConnectionRefusedError("Tests use no network.")


socket.socket.connect = socket.socket.connect_ex = socket.getaddrinfo = refuse

from hani import app  # noqa: E402  It builds its page on import.
from hani.tools.preferences import AgentPreferencesTool, PreferencesTool  # noqa: E402
from hani.tools.scenario_info import ScenarioInfoTool  # noqa: E402

state = app.session_state


def play():
    app.load_scenario()
    scenario, human = state["scenario"], state["human_ufun"]
    info = ScenarioInfoTool(scenario, state["human_id"], session_state=state)
    info.long_desc = True
    agent = AgentPreferencesTool(session_state=state)
    agent.scenario_loaded(state, scenario)
    for panel in (PreferencesTool(ufun=human, session_state=state), agent):
        panel.weights(), panel.reserved(), panel._issue_view()
    app.start_negotiation()
    state["timer"].stop()
    offer = state["mechanism"].state.current_offer
    hints = info.hints()
    return {
        "generated": "load_path" not in state["scenario_info"],
        "title": info.title().object,
        "story": info.long_description().object,
        "issues": info.outcome_space().object,
        "hints": hints and hints[1].object[0].to_dict(),
        "offer": {issue.name: value for issue, value in zip(scenario.outcome_space.issues, offer, strict=True)},
        "shown": state["outcome_display"].str(offer, scenario, False, False),
        "human": human.name,
        "utility": human(offer),
    }


# The import used up a round, as a guest. Start again, with what logging in switches on.
(state["user_path"] / app.LAST_SCENARIO_FILE).unlink()
state["scenarios"]["load"].value = state["scenarios"]["predefined_order"].value = True
state["partners"]["partner_types"].value = ["AspirationNegotiator"]
rounds = [play() for _ in range(int(sys.argv[1]))]
Path(sys.argv[2]).write_text(json.dumps(rounds, default=lambda number: number.item()))
