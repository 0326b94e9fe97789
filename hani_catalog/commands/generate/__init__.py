"""Making scenarios to order, by steering random ones towards a level of opposition."""

import os

from hani_catalog.commands.generate.request import Amount, CannotGenerate, OutOfReach
from hani_catalog.model import Scenario

__all__ = ["CannotGenerate", "OutOfReach", "generate"]


def generate(
    count: int = 1,
    *,
    issues: Amount | None = None,
    values: Amount | None = None,
    parties: Amount | None = None,
    opposition: Amount | None = None,
    reserved: Amount | None = None,
    balance: Amount | None = None,
    seed: int | None = None,
    like: Scenario | str | os.PathLike[str] | None = None,
    name: str | None = None,
) -> list[Scenario]:
    """The scenarios that `hani-catalog generate` would write. Give a range as a pair, such as `(0.2, 0.5)`.

    Args:
        count: How many scenarios to make.
        issues: The number of issues. The default is 5.
        values: The number of values of each issue. The default is 5.
        parties: The number of parties. The default is 2.
        opposition: The opposition to land within 0.01 of. The default is a mix.
        reserved: Each party's reserved value. The default is 0, or that of `like`.
        balance: The first party's lead at the Nash deal, to land within 0.01 of. The default leaves it to chance.
        seed: The same seed gives the same scenarios. The default is a fresh one, which each scenario records in
            `info.app["generated"]`.
        like: A scenario, or its folder, whose issues and order of likes to keep.
        name: What the scenarios' names start with.

    Raises:
        ValueError: The scenarios cannot be made. For a target out of reach, its `nearest` is one within reach.
    """
    from hani_catalog.commands.generate.run import Batch  # The package exports this function, and few use it.

    run = Batch.plan(
        count=count,
        issues=issues,
        values=values,
        parties=parties,
        opposition=opposition,
        reserved=reserved,
        balance=balance,
        seed=seed,
        like=like,
        name=name,
    )
    # A pool would import the caller's script again wherever processes are spawned.
    return [made.scenario for made in run.make_all(parallel=False)]
