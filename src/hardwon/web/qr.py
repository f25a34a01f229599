"""A link with its QR code, for a page."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SharedLink:
    url: str

    @property
    def qr_code(self) -> str:
        """An image, as a data: address."""
        import segno

        return segno.make(self.url, error="m", micro=False).png_data_uri(scale=8)
