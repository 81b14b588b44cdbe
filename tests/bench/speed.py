"""Times the programs from start to exit, against the NumPy script that a user would write instead. Needs 12 GiB of free disk."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from pipelines import Array, chw, fitted, imagenet, photo, source, unit

BIN = Path(__file__).resolve().parents[2] / "build/bin"
NUMPY_REPORT = """import sys, numpy as np
x = np.load(sys.argv[1], mmap_mode='r')
for plane in np.moveaxis(x, -1 if x.shape[-1] == 3 else 1, 0):
    plane = plane.astype(np.float32) if x.dtype == np.float16 else plane
    print(plane.min(), plane.max(), plane.mean(), plane.std(), np.isfinite(plane).all(), np.histogram(plane, 256)[0][0])"""
NUMPY_COMPARE = """import sys, numpy as np
a, b = np.load(sys.argv[1], mmap_mode='r'), np.load(sys.argv[2], mmap_mode='r')
error = abs(b - a)
print(error.max(), error.mean(), np.square(error).mean() ** 0.5, np.allclose(b, a))"""


def seconds(*command: object, runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        done = subprocess.run([str(word) for word in command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        times.append(time.perf_counter() - start)
        assert done.returncode in (0, 1), done.stderr
    return statistics.median(times)


def time_against_numpy(work: str, ours: float, script: str, *files: str) -> None:
    theirs = seconds(sys.executable, "-c", script, *files, runs=5 if ours < 0.03 else 1)
    print(f"{work}: {ours:.3f} s against NumPy's {theirs:.3f} s, {theirs / ours:.1f}x", flush=True)


def crops(count: int, side: int = 224) -> Array:
    """No two crops are equal, so that the program cannot save time on duplicates."""
    photos = [photo(number, side + 64, side + 64) for number in range(5)]
    return np.stack([photos[n % 5][n // 5 % 64:, n // 320 % 64:][:side, :side] for n in range(count)])


def against_numpy() -> None:
    tinspect, window = BIN / "tinspect", BIN / "tensor-inspector"
    pixels = crops(1784)
    np.save("one.npy", chw(imagenet(pixels[:1])))
    time_against_numpy("report, one image", seconds(tinspect, "report", "one.npy"), NUMPY_REPORT, "one.npy")
    time_against_numpy("window, one image", seconds(window, "--screenshot", "w.bmp", "--wait", "one.npy"), NUMPY_REPORT, "one.npy")
    standardized = chw(imagenet(pixels))
    for work, x in (("256 MiB uint8", pixels), ("256 MiB float16", standardized[:892].astype(np.float16)), ("1 GiB float32", standardized)):
        np.save("x.npy", x)
        time_against_numpy(f"report, {work}", seconds(tinspect, "report", "x.npy"), NUMPY_REPORT, "x.npy")
    first = [seconds(window, "--screenshot", "w.bmp", name) for name in ("x.npy", "one.npy")]
    print(f"first image: {first[0]:.3f} s for 1 GiB, {first[1]:.3f} s for one image")
    np.save("a.npy", chw(imagenet(pixels[:446])))
    np.save("b.npy", chw(unit(pixels[:446, ..., ::-1])))
    time_against_numpy("compare, 256 MiB", seconds(tinspect, "compare", "a.npy", "b.npy"), NUMPY_COMPARE, "a.npy", "b.npy")
    np.save("b.npy", chw(unit(photo(0, 224, 224)))[None])
    print(f"compare, 224x224 cropped and resized: {seconds(tinspect, 'compare', 'one.npy', 'b.npy'):.3f} s")
    np.save("a.npy", chw(imagenet(photo(0, 296, 296))))
    np.save("b.npy", chw(imagenet(photo(1, 296, 296))))
    print(f"compare, unrelated images of 1 MiB: {seconds(tinspect, 'compare', 'a.npy', 'b.npy'):.3f} s")
    items = chw(imagenet(crops(85, 32)))
    np.save("a.npy", items)
    np.save("b.npy", np.random.default_rng(0).permutation(items))
    print(f"compare, a shuffled batch of 1 MiB: {seconds(tinspect, 'compare', 'a.npy', 'b.npy'):.3f} s")
    large = source(1).resize((4242, 2828))
    large.save("large.jpg")
    np.save("b.npy", chw(imagenet(fitted(large, 336, 224)[:, 56:280])))
    print(f"compare, 12-megapixel source: {seconds(tinspect, 'compare', 'large.jpg', 'b.npy', runs=3):.3f} s", flush=True)


def frames() -> None:
    np.save("x.npy", np.asarray(source().resize((10000, 10000))))
    np.save("b.npy", crops(10000, 64))
    for work, words in (("100 megapixels", ["x.npy"]), ("10,000-item grid", ["b.npy"])):
        print(f"frames, {work}:", subprocess.check_output([str(BIN / "bench_frames"), *words], text=True).strip(), flush=True)


def samples() -> None:
    random = np.random.default_rng(0)
    sample = {"images": chw(imagenet(crops(64)))}
    np.savez("images.npz", **sample)
    for item in range(64):
        corners = np.sort(random.uniform(0, 224, (100, 2, 2)), 1).reshape(100, 4)
        sample |= {f"targets.{item}.boxes": corners.astype(np.float32), f"targets.{item}.labels": random.integers(0, 80, 100)}
    np.savez("sample.npz", **sample)
    alone, whole = (seconds(BIN / "tinspect", "report", name, runs=15) for name in ("images.npz", "sample.npz"))
    print(f"report, 64 images with 100 boxes each: {whole:.3f} s against {alone:.3f} s for the images, {whole / alone:.2f}x")
    print("frames, the same:", subprocess.check_output([str(BIN / "bench_frames"), "sample.npz"], text=True).strip(), flush=True)


def growth() -> None:
    """Times at ten times the input. The heap is limited to 256 MiB, so finishing also shows that memory stays bounded."""
    limited = ("prlimit", f"--data={256 << 20}", BIN / "tinspect")
    Path("c.json").write_text('{"version": 1, "tensors": {"x": {"recipe": "unit"}}}')
    small, base = unit(photo(0, 16, 16)), chw(imagenet(crops(1784)))
    for factor in (1, 10):
        with open("x.npy", "wb") as file:
            np.lib.format.write_array_header_1_0(  # type: ignore[no-untyped-call]
                file, {"descr": "<f4", "fortran_order": False, "shape": (1784 * factor, 3, 224, 224)})
            for part in range(factor):
                base[:, 0, 0, :part] = base[:, 0, 100, 100:100 + part]
                base.tofile(file)
        scanning = seconds(*limited, "report", "x.npy", runs=3)
        os.makedirs("files", exist_ok=True)
        for number in range(10000 * factor):
            np.save(f"files/{number}.npy", small)
        checking = seconds(*limited, "check", "files", "--contract", "c.json", runs=1)
        np.savez("e.npz", *[small] * (1000 * factor))
        print(f"{factor} GiB: {scanning:.2f} s; {10000 * factor} files: {checking:.2f} s; "
              f"{1000 * factor} entries: {seconds(*limited, 'list', 'e.npz'):.3f} s", flush=True)


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in (against_numpy, frames, samples, growth):
            if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part()
