"""How an action's fields are typed as text, in a command's flags and in a slash command's options."""

from hardwon.core.refusal import Reason, Refused


class NotationError(Refused):
    """The text doesn't have the form that its flag or option takes."""

    def __init__(self, message: str) -> None:
        super().__init__(Reason("invalid", message))
