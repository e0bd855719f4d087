"""The bar chart of docs/performance.md."""

from benchmarks.moves.cases import CHECKOUT, COLYSEUS, RELEASE, Entry
from benchmarks.rig import Cost

_LEFT, _WIDTH, _ROW, _TOP, _GAP = 290, 390, 22, 60, 10
_FILLS = {CHECKOUT: "#1d6b52", RELEASE: "#8a8a8a", COLYSEUS: "#7a55b5"}
_REDIS = "#e0a030"
_LEGEND = {
    "Boardhall": _FILLS[CHECKOUT],
    "last release": _FILLS[RELEASE],
    "Colyseus": _FILLS[COLYSEUS],
    "Redis": _REDIS,
}


def bar_chart(costs: dict[Entry, Cost]) -> str:
    """One bar for each entry, in groups by transport."""
    scale = _WIDTH / max(cost.total for cost in costs.values())
    parts = [
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="10" y="22" font-size="15" font-weight="bold">'
        "CPU for a move of timed chess, in microseconds (less is better)</text>",
    ]
    for at, (name, fill) in enumerate(_LEGEND.items()):
        parts.append(_bar(_LEFT + 110 * at, 34, 12, fill, height=12))
        parts.append(f'<text x="{_LEFT + 110 * at + 17}" y="45">{name}</text>')
    groups: dict[str, list[Entry]] = {}
    for entry in costs:
        groups.setdefault(entry.case.transport, []).append(entry)
    top = _TOP
    for group in groups.values():
        for entry in sorted(group, key=lambda entry: costs[entry].total):
            cost = costs[entry]
            label = "Colyseus" if entry.contender == COLYSEUS else entry.case.title
            end = _LEFT + cost.total * scale
            parts += [
                f'<text x="{_LEFT - 8}" y="{top + 14}" text-anchor="end">{label}</text>',
                _bar(_LEFT, top, cost.server * scale, _FILLS[entry.contender]),
                _bar(_LEFT + cost.server * scale, top, cost.redis * scale, _REDIS),
                f'<text x="{end + 6:.0f}" y="{top + 14}">{cost.total:.0f}</text>',
            ]
            top += _ROW
        top += _GAP
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 730 {top}" width="730" '
        'font-family="sans-serif" font-size="13" fill="#222">'
    )
    return "\n".join([head, *parts, "</svg>\n"])


def _bar(left: float, top: int, width: float, fill: str, height: int = 18) -> str:
    return f'<rect x="{left:.1f}" y="{top}" width="{width:.1f}" height="{height}" fill="{fill}"/>'
