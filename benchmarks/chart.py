"""Draws the crowd's results as bars, each workload scaled so that its peer is 1."""

from html import escape

_COLORS = ("#b8741a", "#e0b36a", "#55606b", "#aab3bc", "#8a5a9e")
_LEFT, _UNIT, _ROW, _WIDTH = 130, 280, 18, 720
_LONGEST = 1.85
"""Units. A longer bar is cut, and its figure tells the rest."""


def bars(results: dict[str, dict[str, float]], peer: str) -> str:
    shapes, y = [], 12
    for title, costs in results.items():
        y += _ROW
        shapes.append(f'<text x="12" y="{y}" font-weight="bold">{escape(title)}</text>')
        y += 8
        for (name, cost), color in zip(costs.items(), _COLORS, strict=False):
            ratio = cost / costs[peer]
            length = round(min(ratio, _LONGEST) * _UNIT)
            shapes += [
                f'<text x="{_LEFT - 8}" y="{y + 12}" text-anchor="end">{escape(name)}</text>',
                f'<rect x="{_LEFT}" y="{y}" width="{length}" height="14" fill="{color}"/>',
                f'<text x="{_LEFT + length + 6}" y="{y + 12}">{ratio:,.2f}</text>',
            ]
            y += _ROW
        y += 6
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{y + 6}" '
            'font-family="sans-serif" font-size="13" fill="#1c2328" role="img">',
            f"<title>Cost relative to {escape(peer)}. Shorter is better.</title>",
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )
