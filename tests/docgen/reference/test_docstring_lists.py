"""A list that starts directly under a line of a docstring is shown as a list."""

KILN = '''\
class Kiln:
    """Fires pots. It needs:
    - clay
    - wood
    """

    def __init__(self, mode="slow"):
        """Builds it.

        Args:
            mode: One of:
                - slow
                - fast
        """

    def fire(self, glaze: str):
        """Fires a load in two steps:
        1. warm
        2. soak

        Cones go up to
        10. Higher ones melt.

        ```
        log:
        - kept as it is
        ```

        Args:
            glaze: One of:
                * ash
                * salt
        """
'''


def test_lists_are_lists_and_nothing_else_changes(bakery):
    bakery.write("kiln.py", KILN)
    bakery.write("docs/prose.md", "# Prose\n\nA sentence may wrap\n- before a dash.")
    build = bakery.build(customization_reference=[{"target": "kiln.Kiln", "arguments": ["mode"]}])
    assert build.returncode == 0, build.stderr

    page = bakery.built("reference/customization/Kiln")
    assert page.texts("//article//li[not(.//li)]") == ["clay", "wood", "warm", "soak", "ash", "salt", "slow", "fast"]
    assert "Fires a load in two steps:" in page.texts("//td")
    assert "Cones go up to 10. Higher ones melt." in page.texts("//p")
    assert "log:\n- kept as it is\n" in page.tree.xpath("//pre/code/text()")
    assert bakery.built("prose").texts("//article//li") == []
