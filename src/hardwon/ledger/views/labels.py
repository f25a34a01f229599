"""Keywords as people read them."""

from hardwon.core.names import label_of


def words(keyword: object) -> str:
    return "No GM" if keyword == "gm_less" else label_of(str(keyword))


def plural(kind: str) -> str:
    if kind.endswith("y") and kind[-2:-1] not in "aeiou":
        return f"{kind[:-1]}ies"
    return kind if kind.endswith("s") else f"{kind}s"
