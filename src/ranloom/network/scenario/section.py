"""What every section of a scenario shares: strict keys, and errors that name the nearest choice."""

from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from ranloom.network.errors import suggest
from ranloom.network.scenario.typed import as_meant

MOST_M = 1e6
MOST_S = 1e7

# A name becomes part of ids, where "/" separates, and of `--set` keys, where "." does.
Name = Annotated[str, StringConstraints(pattern=r"^[^/.=,\x00-\x1f]{1,64}$")]
Percent = Annotated[float, Field(ge=0, le=100)]
Length = Annotated[float, Field(gt=0, le=MOST_M)]
Coordinate = Annotated[float, Field(ge=-MOST_M, le=MOST_M)]
Point = tuple[Coordinate, Coordinate]
Duration = Annotated[float, Field(ge=1e-3, le=MOST_S)]
Milliseconds = Annotated[float, Field(ge=0, le=1e7)]
Load = Annotated[float, Field(ge=0, le=1000)]


class FieldError(ValueError):
    """A fault in a field below the section that found it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class Section(BaseModel):
    """A mapping in a scenario file."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys_and_choices(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        checked = {}
        for key, value in given.items():
            name = str(key).lower()
            if name not in cls.model_fields:
                raise FieldError(str(key), f"unknown key. {suggest(key, cls.model_fields)}")
            if name in checked:
                raise FieldError(str(key), "given twice")
            annotation = cls.model_fields[name].annotation
            if get_origin(annotation) is Literal and value is not None:
                value = _choice(name, value, get_args(annotation))
            elif isinstance(value, str):
                try:
                    value = as_meant(name, value, annotation)
                except ValueError as error:
                    raise FieldError(name, str(error)) from None
            if isinstance(value, bool) and "bool" not in str(annotation):
                raise FieldError(name, f"must be a number or a name, not {str(value).lower()}")
            checked[name] = value
        return checked


def _choice(field: str, value: object, choices: tuple[Any, ...]) -> Any:
    """Return the choice that a value spells, in any letter case, and 30 for 30.0."""
    by_text = {str(choice).lower(): choice for choice in choices}
    text = str(value).strip().lower().removesuffix(".0")
    if text not in by_text:
        raise FieldError(
            field, f"unknown value '{value!s:.60}'. {suggest(text, map(str, choices))}"
        )
    return by_text[text]
