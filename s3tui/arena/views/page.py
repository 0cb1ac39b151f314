"""A report as one HTML page. Its charts are inline SVG: it has no script and fetches nothing."""

from html import escape
from importlib.resources import files
from string import Template

from s3tui.arena.report import ArenaReport
from s3tui.arena.views.chapters import chapters
from s3tui.arena.views.figures import MARK, FigureLine, FigureTable
from s3tui.arena.views.highlights import what_stands_out
from s3tui.arena.views.overview import headline, overview


def html_text(report: ArenaReport) -> str:
    """The report as a whole HTML page."""
    return _template("page.html").substitute(title=_title(report), report=html_fragment(report))


def html_fragment(report: ArenaReport) -> str:
    """The report as HTML that a notebook can embed, with styles that affect only itself."""
    sections = []
    for table in (*what_stands_out(report), *overview(report), *chapters(report)):
        if table.chapter:
            sections.append(f"<h2>{escape(table.chapter)}</h2>")
        notes = "".join(f"<p class=finding>{escape(each)}</p>" for each in table.sentences)
        notes += "".join(f"<p>{escape(note)}</p>" for note in table.notes)
        if table.listing:
            notes += f"<pre>{escape(table.listing)}</pre>"
        sections.append(f"<section><h3>{escape(table.title)}</h3>{_table(table)}{notes}</section>")
    return _template("report.html").substitute(
        title=_title(report),
        headline=escape(headline(report)),
        sections="\n".join(sections),
    )


def _template(name: str) -> Template:
    """Returns the template in the file of this name in this package."""
    return Template(files(__package__).joinpath(name).read_text(encoding="utf-8"))


def _title(report: ArenaReport) -> str:
    """The policies as "a v b", or the one scenario of a balance report, escaped for HTML."""
    if len({row.name for row in report.pairings}) == 1 and report.pairings[0].balance:
        return escape(report.pairings[0].name)
    names = dict.fromkeys(name for row in report.pairings for name in (row.a, row.b))
    return escape(" v ".join(names))


def _table(table: FigureTable) -> str:
    """A table's rows and plots as HTML, or an empty string if it has no rows."""
    if not table.lines:
        return ""

    def cells(tag: str, texts: tuple[str, ...], heat: tuple[float | None, ...] = ()) -> str:
        """The HTML cells of one row, with figures marked as such and tinted by `heat`."""
        html = ""
        for index, text in enumerate(texts):
            css_class = " class=figure" if index >= table.words else ""
            html += f"<{tag}{css_class}{_tint(heat, index)}>{escape(text)}</{tag}>"
        return html

    marks = "".join(f"<span>{escape(mark)}</span>" for mark in table.marks)
    axis = f"<th class=plot><div>{marks}</div></th>" if table.plot else ""
    rows = [f"<tr>{cells('th', table.columns)}{axis}</tr>"]
    for line in table.lines:
        chart = f"<td class=plot>{_chart(table, line)}</td>" if table.plot else ""
        css_class = " class=marked" if line.marked else ""
        texts = (f"{MARK} {line.cells[0]}", *line.cells[1:]) if line.marked else line.cells
        rows.append(f"<tr{css_class}>{cells('td', texts, line.heat)}{chart}</tr>")
    return "<table>\n" + "\n".join(rows) + "\n</table>"


def _tint(heat: tuple[float | None, ...], index: int) -> str:
    """The style attribute that shades a cell more deeply for a higher score, or an empty string."""
    if not heat or (score := heat[index]) is None:
        return ""
    return f' style="background:color-mix(in srgb,var(--brass) {60 * score:.0f}%,transparent)"'


def _chart(table: FigureTable, line: FigureLine) -> str:
    """One row's bar or interval as inline SVG."""
    if line.value is None:
        return ""

    def x(value: float) -> str:
        """A value's place on the axis, as a percentage in quotes for an SVG attribute."""
        return f'"{100 * table.place(value):.2f}%"'

    if table.plot == "bar":
        shapes = f'<rect y="7" height="16" rx="2" width={x(line.value)}/>'
    else:
        left, right = line.ci95 or (line.value, line.value)
        shapes = ""
        if line.usual:
            least, most = line.usual
            shapes += f'<rect class="usual" x={x(least)} width={x(most - least)} height="100%"/>'
        shapes += "".join(
            f'<line class="{"even" if at == 50 else "grid"}" x1="{at}%" x2="{at}%" y2="100%"/>'
            for at in range(0, 101, 25)
        )
        shapes += f'<g><line x1={x(left)} x2={x(right)} y1="15" y2="15"/>'
        shapes += "".join(f'<line x1={x(e)} x2={x(e)} y1="9" y2="21"/>' for e in (left, right))
        shapes += f'<circle cx={x(line.value)} cy="15" r="3.5"/></g>'
    return f'<svg role="img"><title>{escape("  ".join(line.cells))}</title>{shapes}</svg>'
