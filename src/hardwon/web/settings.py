"""What a server is told when it starts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    db: str
    url: str | None = None  # the origin by which other devices reach the server, if they can
    origins: tuple[str, ...] = ()  # other sites whose scripts may call the API with a bearer token
    sign_in: bool = True  # False inside its one user's browser, where everyone is the owner and nobody is invited
    open: bool = False  # whether any visitor may begin a campaign

    @property
    def behind_tls(self) -> bool:
        return bool(self.url and self.url.startswith("https:"))
