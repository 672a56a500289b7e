"""The bounds of stored values."""

from typing import Annotated

from pydantic import Field

from gin.core.names import MAX_NAME

Count = Annotated[int, Field(ge=0, le=10_000)]
Time = Annotated[int, Field(ge=0, le=4_000_000_000)]  # Unix time
Name = Annotated[str, Field(max_length=MAX_NAME)]
RulesText = Annotated[str, Field(max_length=400)]  # empty for the standard rules
