"""What the viewer costs at 5,000 tokens by 128 units, with a prediction at every token."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

import torch
from playwright.sync_api import Page, sync_playwright
from torch import nn

from lstmkit.core.viewer import view

TOKENS, UNITS, ALPHABET = 5000, 128, "abcdefghijklmnopqrstuvwxyz "
MOVES = 60


class NextCharacter(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(len(ALPHABET), 32)
        self.lstm = nn.LSTM(32, UNITS, batch_first=True)
        self.head = nn.Linear(UNITS, len(ALPHABET))

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.head(self.lstm(self.embedding(ids))[0])


def report_frames(page: Page) -> None:
    """The CPU time that Chromium's main thread spends on each move, drawing included."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    page.get_by_role("slider").fill("0.05")
    box = page.locator("#tokens").bounding_box()
    assert box
    x, y = box["x"] + 100, box["y"] + 10
    moves = {
        "hover": lambda n: page.mouse.move(x + 14 * n, y - 26),
        "scroll": lambda n: page.mouse.wheel(900, 0),
        "select": lambda n: page.mouse.move(x + 14 * (n % 3), y),
    }
    for name, move in moves.items():
        if name == "select":
            page.mouse.move(x, y)
            page.mouse.down()
        times = []
        for n in range(MOVES):
            start = busy()
            move(n)
            times.append(busy() - start)
        print(f"{name}: median {statistics.median(times):.1f} ms a frame, worst {max(times):.1f} ms")


def main(folder: Path) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    model, ids = NextCharacter(), torch.randint(len(ALPHABET), (1, TOKENS))
    start = time.process_time()
    tokens = [ALPHABET[n] for n in ids[0]]
    path = view(model, ids, tokens=[tokens], classes=ALPHABET).save(folder / "inside.html")
    print(f"Made in {time.process_time() - start:.1f} s of CPU, {path.stat().st_size / 1e6:.1f} MB")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        page.goto(path.as_uri())
        print(f"Opens in {time.perf_counter() - start:.2f} s")
        report_frames(page)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
