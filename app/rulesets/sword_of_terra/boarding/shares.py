"""Sharing a joint party's losses among its ships (terra.joint). It takes numbers, not ships."""

from collections.abc import Mapping


def shared(losses: int, sent: Mapping[str, int]) -> dict[str, int]:
    """In proportion, rounded down. The odd points go one each to the largest, or first named."""
    party = sum(sent.values())
    shares = {key: losses * marines // party for key, marines in sent.items()}
    for key in sorted(sent, key=lambda key: -sent[key])[: losses - sum(shares.values())]:
        shares[key] += 1
    return shares
