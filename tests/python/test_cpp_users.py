"""What a C++ user gets: the installed headers and library, the manual's examples, and the fixes in C++."""

import json
import subprocess

import numpy as np
from cpp import run_program
from PIL import Image
from pipelines import FAULTS, batch, photo

OPENCV = ["-I/usr/include/opencv4", "-lopencv_core"]


def run(*command):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_cpp_page_builds_against_an_installation(tmp_path, programs, examples):
    run("cmake", "--install", programs.parent, "--prefix", tmp_path / "prefix")
    dumping, inspecting = examples("cpp.md", "cpp")
    (tmp_path / "dumping.cpp").write_text(dumping)
    run("g++", "-std=c++11", "-Wall", "-Werror", "dumping.cpp", "-Iprefix/include", *OPENCV, "-o", "dumping")
    run("./dumping")
    assert np.array_equal(np.load("frame.npy"), np.full((100, 200, 3), (255, 128, 0), np.uint8))

    (tmp_path / "main.cpp").write_text(inspecting)
    (tmp_path / "CMakeLists.txt").write_text(examples("cpp.md", "cmake")[0])
    run("cmake", "-B", "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix")
    run("cmake", "--build", "out")
    assert "layout:    NCHW" in run("out/example")


def test_the_opencv_fixes_do_what_the_numpy_ones_do(programs):
    inputs = [make(photo()) for makers in FAULTS.values() for make in makers]
    inputs += [batch() / np.float32([1, 255, 1, 1]).reshape(4, 1, 1, 1), batch(1)[0, ::-1] * 0.1, photo()[..., ::-1]]
    program = ""
    expected = []
    for number, x in enumerate(inputs):
        np.save("x.npy", x)
        x.tofile(f"{number}.bin")
        numpy, cpp = (json.loads(subprocess.run([programs / "tinspect", "report", "x.npy", "--json", "--dialect", dialect],
                                                stdout=subprocess.PIPE).stdout)["action"]["code"] for dialect in ("numpy", "opencv"))
        program += f"""{{ cv::Mat x(std::vector<int>{{{str(x.shape)[1:-1]}}}, {"CV_8U" if x.dtype == np.uint8 else "CV_32F"});
            std::ifstream("{number}.bin").read(reinterpret_cast<char*>(x.data), {x.nbytes});\n{cpp}
            tensor_inspector::dump("{number}.npy", x); }}\n"""
        scope = {"np": np, "x": x}
        exec(numpy, scope)
        expected.append(scope["x"])
    run_program("", program)
    for number, x in enumerate(expected):
        np.testing.assert_allclose(np.load(f"{number}.npy"), x, atol=1e-3, err_msg=str(number))


def test_the_resize_header_gives_pillows_values():
    random = np.random.default_rng(4)
    program, expected = "", []
    for number in range(48):
        method = ("Nearest", "Bilinear", "Bicubic", "Lanczos")[number % 4]
        dtype, channels, kind = ((np.uint8, 3, "CV_8UC3"), (np.uint8, 1, "CV_8U"), (np.float32, 1, "CV_32F"))[number % 3]
        height, width, new_height, new_width = random.integers(1, 90, 4).tolist()
        whole = random.uniform(0, 256, (height, width + 5, channels)).astype(dtype)
        whole.tofile(f"{number}.bin")
        program += f"""{{ cv::Mat whole({height}, {width + 5}, {kind});
            std::ifstream("{number}.bin").read(reinterpret_cast<char*>(whole.data), {whole.nbytes});
            tensor_inspector::dump("{number}.npy", tensor_inspector::resized(whole.colRange(0, {width}), {new_width}, {new_height},
                                                                           tensor_inspector::Filter::{method})); }}\n"""
        image = Image.fromarray(whole[:, :width] if channels == 3 else whole[:, :width, 0])
        expected.append(np.asarray(image.resize((new_width, new_height), getattr(Image, method.upper()))))
    run_program("", program)
    for number, x in enumerate(expected):
        np.testing.assert_allclose(np.load(f"{number}.npy").reshape(x.shape), x, atol=1e-3, err_msg=str(number))
