from textual.app import App

from tile_tui.ui.widgets.chart import Bar, BarChart


async def drawn(bars, size, mark=0):
    chart = BarChart()
    chart.styles.height = "100%"
    app = App()
    async with app.run_test(size=size) as pilot:
        await app.mount(chart)
        chart.bars, chart.mark = bars, mark
        await pilot.pause()
        return [line.rstrip() for line in chart.render().plain.splitlines()]


async def test_bars_are_even_start_from_zero_and_have_a_line_at_the_mark():
    bars = [Bar(16, "", ("1",)), Bar(8, "", ("1★",)), Bar(2, "", ("2",))]
    assert await drawn(bars, (11, 5), mark=8) == [
        "  ██",
        "8 ██▁▁▁▁▁▁▁",
        "  ██ ██",
        "  ██ ██ ▄▄",
        "  1  1★ 2",
    ]


async def test_where_the_bars_do_not_all_fit_the_latest_are_shown():
    assert (await drawn([Bar(1, "", (str(n),)) for n in range(9)], (6, 2)))[-1] == "6 7 8"
