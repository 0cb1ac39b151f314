"""Stat blocks as one HTML page for printing. It has no script, and fetches nothing."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from s3tui.engine.blocks import WARNING, Figure, Row, Section, StatBlock
from s3tui.engine.display import Track
from s3tui.engine.errors import BadInput
from s3tui.engine.text import single_spaced
from s3tui.storage.files import write_atomically
from s3tui.ui.statblocks.map_svg import map_html

_SIGNATURE = b'<meta name="generator" content="s3tui handout">'
_HEAD_BYTES = 300
_MOST_BOXES = 100
"""A longer track gets a blank to write in."""


def write_handout(pages: Sequence[StatBlock], path: Path) -> None:
    """Writes a handout. Raises `BadInput` rather than replace a file that is not one."""
    try:
        head = b""
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(_HEAD_BYTES)
    except OSError as error:
        raise BadInput(f"cannot write `{path}`: {error.strerror or error}") from error
    if head and _SIGNATURE not in head:
        raise BadInput(f"`{path}` exists and is not a handout; choose another name, or delete it")
    write_atomically(path, handout_html(pages).encode())


def handout_html(pages: Sequence[StatBlock]) -> str:
    """Returns a whole HTML document, in which each of the blocks starts a page."""
    template = Template(files(__package__).joinpath("handout.html").read_text(encoding="utf-8"))
    body = "\n".join(f"<main>{_article(page)}</main>" for page in pages)
    return template.substitute(title=_text(pages[0].title), body=body)


def _text(text: str) -> str:
    """Returns anybody's text as HTML."""
    return escape(single_spaced(text))


def _article(block: StatBlock) -> str:
    """Returns a block at the full width of the page."""
    parts = [f"<header><h1>{_text(block.title)}</h1><span>{_text(block.kind)}</span></header>"]
    parts.append(f'<div class="prose">{_prose(block)}</div>')
    if block.rows:
        parts.append(f'<div class="facts">{_rows(block.rows)}</div>')
    if block.map:
        parts.append(map_html(block.map))
    parts += [_figure(figure, figure.name != block.title) for figure in block.figures]
    run = ""
    for section in block.sections:
        heading = f"<h2>{_text(section.title)}</h2>"
        cards = [_card(one) for one in section.blocks if _fits_card(one)]
        if section.rows:
            run += f"<section>{heading}{_rows(section.rows)}</section>"
        if cards:
            parts += [_columns(run), heading, *cards]
            run = ""
    parts.append(_columns(run))
    wide = (one for section in block.sections for one in section.blocks if not _fits_card(one))
    return f"<article>{''.join(parts)}</article>\n" + "".join(map(_article, wide))


def _fits_card(block: StatBlock) -> bool:
    """Whether a nested block has neither a map nor other blocks in it."""
    return not block.map and not any(section.blocks for section in block.sections)


def _columns(html: str) -> str:
    """Returns HTML set in two columns, or nothing if it is empty."""
    return f'<div class="columns">{html}</div>\n' if html else ""


def _card(block: StatBlock) -> str:
    """Returns a block as a box that stays whole on one page."""
    title = f"<h3>{_text(block.title)}</h3><span>{_text(block.kind)}</span>"
    sections = "".join(map(_card_section, block.sections))
    body = _columns(f'<div class="prose">{_prose(block)}</div>{_rows(block.rows)}{sections}')
    tracks = "".join(_track(track) for figure in block.figures for track in figure.tracks)
    if len(block.figures) > 1:
        tracks = _mob(block.figures)
    footer = f"<footer>{tracks}</footer>" if tracks else ""
    return f'<div class="card"><header>{title}</header>{body}{footer}</div>\n'


def _card_section(section: Section) -> str:
    """Returns a section within a card."""
    return f"<h4>{_text(section.title)}</h4>{_rows(section.rows)}"


def _prose(block: StatBlock) -> str:
    """Returns the block's paragraphs."""
    return "".join(f"<p>{_text(paragraph)}</p>" for paragraph in block.prose)


def _rows(rows: Sequence[Row]) -> str:
    """Returns rows as a list, with the rows under each as a list within it."""
    items = []
    for row in rows:
        label = _text(WARNING + row.label if row.warning else row.label)
        label += ":" if row.label and row.text else ""
        note = f" <i>({_text(row.note)})</i>" if row.note else ""
        items.append(f"<li><p><b>{label}</b> {_text(row.text)}{note}</p>{_rows(row.rows)}</li>")
    return f"<ul>{''.join(items)}</ul>" if items else ""


def _figure(figure: Figure, named: bool) -> str:
    """Returns a figure's tracks, after its name if it is `named`."""
    name = f"<b>{_text(figure.name)}</b>" if named else ""
    return f"<footer>{name}{''.join(map(_track, figure.tracks))}</footer>"


def _mob(figures: Sequence[Figure]) -> str:
    """Returns the boxes of figures that are alike, each after its number, under one key."""
    key = ", then ".join(_text(track.label) for track in figures[0].tracks)
    parts = [f'<span class="key">{key}</span>']
    for figure in figures:
        number = figure.name.rpartition(" ")[2]
        boxes = "".join(map(_boxes, figure.tracks))
        parts.append(f'<div class="member"><b>{_text(number)}</b>{boxes}</div>')
    return "".join(parts)


def _track(track: Track) -> str:
    """Returns a track's label and boxes."""
    return f'<div class="track"><span>{_text(track.label)}</span>{_boxes(track)}</div>'


def _boxes(track: Track) -> str:
    """Returns a track's numbered boxes. Those that are lost at the start are struck out."""
    boxes = f"<u></u> of {track.most}" if track.most else "<u></u>"
    if 0 < track.most <= _MOST_BOXES:
        boxes = "".join(
            f"<s>{number}</s>" if number > track.value else f"<i>{number}</i>"
            for number in range(1, track.most + 1)
        )
    return f'<div class="boxes">{boxes}</div>'
