"""What a language needs to spell unions as interfaces that their variants implement."""

from ..core.relations import by_key
from .schema import STRING, Model, Schema, Union


def unions_above(schema: Schema) -> dict[Model | Union, list[Union]]:
    """Returns, for each branch, the unions that it is directly below."""
    return by_key((each, union) for union in schema.unions for each in union.branches)


def has_common_tag(union: Union) -> bool:
    """Whether every variant has a constant or a string field that is named `tag_name`."""
    return all(
        any(tag.name == union.tag_name for tag in each.tags)
        or any(field.name == union.tag_name and field.held == STRING for field in each.fields)
        for each in union.variants
    )
