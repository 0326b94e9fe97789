import random

from negmas.helpers import instantiate
from negmas.situated import Agent, NoContractExecutionMixin, NoResponsesMixin
from negmas.situated.simple import SimpleWorld
from negmas.tournaments import WorldRunResults, create_tournament


class SixSided(NoResponsesMixin, Agent):
    sides = 6

    def init(self):
        self.total = 0

    def step(self):
        self.total += random.randint(1, self.sides)

    def _respond_to_negotiation_request(self, *args, **kwargs):
        return None


class TwentySided(SixSided):
    sides = 20


class Table(NoContractExecutionMixin, SimpleWorld):
    def simulation_step(self, stage=0):
        pass

    def get_private_state(self, agent):
        return {}

    def execute_action(self, action, agent, callback=None):
        return False


def configure(**settings):
    return [{"world_params": {"n_steps": 3}}]


def assign(config, competitors, **settings):
    return [[{**world, "competitors": competitors} for world in config]]


def make_world(world_params, competitors, **settings):
    table = Table(**world_params)
    for competitor in competitors:
        table.join(instantiate(competitor))
    return table


def score(worlds, context, dry_run):
    results = WorldRunResults(
        [world.name for world in worlds],
        [world.log_file_name for world in worlds],
    )
    for agent in (agent for world in worlds for agent in world.agents.values()):
        results.names.append(agent.name)
        results.ids.append(agent.id)
        results.types.append(agent.type_name)
        results.scores.append(agent.total)
    return results


def create(folder, name):
    return create_tournament(
        [SixSided, TwentySided],
        configure,
        assign,
        make_world,
        score,
        n_configs=2,
        n_runs_per_world=2,
        base_tournament_path=folder,
        name=name,
    )
