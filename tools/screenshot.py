"""A pyte screen as a picture. It needs the DejaVu fonts."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT = 10, 20
# Fonts leave seams between block glyphs, so those are drawn as rectangles.
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
EIGHTHS = " ▁▂▃▄▅▆▇"


def picture(screen):
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    for y in range(screen.lines):
        for x in range(screen.columns):
            image.paste(_cell(screen.buffer[y][x]), (x * CELL_WIDTH, y * CELL_HEIGHT))
    return image


@cache
def _cell(cell):
    front = "white" if cell.fg == "default" else f"#{cell.fg}"
    back = "black" if cell.bg == "default" else f"#{cell.bg}"
    if cell.reverse:
        front, back = back, front
    image = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), back)
    half_width, half_height = CELL_WIDTH // 2, CELL_HEIGHT // 2
    if cell.data in QUADRANTS:
        for bit in range(4):
            if QUADRANTS.index(cell.data) >> bit & 1:
                left, top = bit % 2 * half_width, bit // 2 * half_height
                image.paste(front, (left, top, left + half_width, top + half_height))
    elif cell.data in EIGHTHS:
        top = CELL_HEIGHT - EIGHTHS.index(cell.data) * CELL_HEIGHT // 8
        image.paste(front, (0, top, CELL_WIDTH, CELL_HEIGHT))
    else:
        ImageDraw.Draw(image).text((0, 0), cell.data, front, _font(cell.bold))
    return image


@cache
def _font(bold):
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 17)
