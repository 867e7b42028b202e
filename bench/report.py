"""Markdown tables and the SVG chart."""
from xml.sax.saxutils import escape


class Table:
    """Prints each row as it is measured. The first columns are labels and the rest are figures."""

    def __init__(self, title, labels, figures):
        print(f"\n## {title}\n")
        self.row(*labels, *figures)
        print("|" + "---|" * len(labels) + "--:|" * len(figures))

    def row(self, *cells):
        print("| " + " | ".join(cells) + " |", flush=True)


def ratio(entry, base):
    return f"{entry.speed / base.speed:.2f}x" if base else ""


def chart(races):
    """Draws a panel of bars for each {title: entries}, each to its own scale."""
    panel_width, label_width, bar_width, line_height, margin = 440, 160, 220, 20, 16
    panel_height = (max(map(len, races.values())) + 2) * line_height
    width, height = 2 * panel_width + margin, (len(races) + 1) // 2 * panel_height + 2 * line_height + margin
    title = "XML to CSV, MB/s (longer is faster; each input has its own scale)"
    svg = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
           ' role="img" font-family="sans-serif" font-size="12" fill="#1f2328">',
           f'<title>{title}</title><rect width="{width}" height="{height}" fill="#fff"/>',
           f'<text x="{margin}" y="28" font-size="16" font-weight="bold">{title}</text>']
    for i, (name, entries) in enumerate(races.items()):
        left, y = i % 2 * panel_width + label_width, i // 2 * panel_height + 3 * line_height
        svg.append(f'<text x="{left}" y="{y}" font-weight="bold">{escape(name)}</text>')
        fastest = max(entry.speed for entry in entries)
        for entry in entries:
            y += line_height
            length = max(1, entry.speed / fastest * bar_width)
            colour = "#0969da" if entry.name.startswith("xmlrows") else "#8c959f"
            svg.append(f'<text x="{left - 8}" y="{y}" text-anchor="end">{escape(entry.name)}</text>'
                       f'<rect x="{left}" y="{y - 11}" width="{length:.1f}" height="14" fill="{colour}"/>'
                       f'<text x="{left + length + 6:.1f}" y="{y}">{entry.speed:,.0f}</text>')
    return "\n".join(svg) + "\n</svg>\n"
