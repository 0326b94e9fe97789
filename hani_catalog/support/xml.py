"""Parsing XML that comes from a stranger."""

from xml.etree import ElementTree
from xml.parsers import expat


class DeclaresEntities(ValueError):
    """A file declares an entity, which could expand without bound or name another file."""


class _RootReached(Exception):
    pass


def parse_xml(content: bytes) -> ElementTree.Element:
    """The root element, without comments. Raises `DeclaresEntities`, or `ElementTree.ParseError` for a syntax error."""
    refuse_entities(content)
    return ElementTree.fromstring(content)


def refuse_entities(content: bytes) -> None:
    """Raise `DeclaresEntities` if the file has a declaration. Only the prolog can hold one, so only that is read."""

    def refuse(*_: object) -> None:
        raise DeclaresEntities

    def stop(*_: object) -> None:
        raise _RootReached

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = refuse
    parser.AttlistDeclHandler = refuse  # A default attribute is copied to every element, as an entity would be.
    parser.StartElementHandler = stop
    try:
        parser.Parse(content, True)
    except _RootReached:
        return
    except expat.ExpatError as error:
        raise ElementTree.ParseError(str(error)) from error
