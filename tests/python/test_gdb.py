"""tshow and treport, in real gdb."""

import json
import os
import re
import socket
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
import tensor_inspector as ti
from pipelines import photo

TRUTHS = {
    "frame": photo(),
    "&frame": photo(),
    "part": photo()[20:68, 10:74],
    "blob": np.float32(photo())[None],
    "ofOpenCv5": np.int64(photo())[:, :64],
    "floats": np.float32(photo()).ravel(),
    "floats height,width,3": np.float32(photo()),
    "pixels": photo().reshape(-1, 3),
    "raw float32 1,96,128,3": np.float32(photo())[None],
    "(const float*) raw + 384 float 95, 128, 3": np.float32(photo())[1:],
}
REFUSALS = {"empty": "is empty", "raw": "give its dtype and shape", "(float*) raw": "give its shape too",
            "floats 3,224,224": "602112 bytes, and it has 147456",
            "missing 3,4": "Cannot access memory", "height": "is no cv::Mat", "absent": "No symbol",
            "*undescribed": "-fstandalone-debug", "": "give an expression"}


@pytest.fixture(scope="module")
def in_gdb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stopped")
    photo().tofile(folder / "photo.bin")
    subprocess.run(["g++", "-std=c++20", "-g", "-isystem", "/usr/include/opencv4", Path(__file__).with_name("stopped.cpp"),
                    "-lopencv_core", "-o", folder / "stopped"], check=True)
    script = subprocess.check_output([sys.executable, "-m", "tensor_inspector.gdb_script"], text=True,
                                     cwd=Path(ti.__file__).parents[1]).strip()

    def run(commands):
        steps = ["run", "frame function main", *commands]
        return subprocess.run(["gdb", "-nx", "-batch", "-x", script, *(f"--eval-command={step}" for step in steps), "stopped"],
                              cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False, timeout=120).stdout
    return run


def receive(server, count):
    """Stands in for the window, and keeps each tensor as a file."""
    for number in range(count):
        with server.accept()[0] as connection, connection.makefile("rb") as stream:
            Path(f"{number}.safetensors").write_bytes(stream.read(json.loads(stream.readline())["tensors"][0]["size"]))
            connection.sendall(b"ok\n")


def test_tshow_sends_the_true_values(in_gdb):
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(os.environ["TENSOR_INSPECTOR_SOCKET"])
        server.listen()
        threading.Thread(target=receive, args=(server, len(TRUTHS)), daemon=True).start()
        output = in_gdb([f"tshow {expression}" for expression in TRUTHS])
    assert output.count("It is flat") == 1
    assert Path(f"{len(TRUTHS) - 1}.safetensors").exists(), output
    for number, truth in enumerate(TRUTHS.values()):
        assert ti.compare(truth, f"{number}.safetensors").verdict == "identical"


def test_treport_prints_the_report_or_one_line(in_gdb):
    output = in_gdb(["treport part", *(f"treport {expression}" for expression in REFUSALS)])
    assert re.search(r"shape: +\(48, 64, 3\)", output) and "CV_Assert" in output
    for line, words in zip(output.splitlines()[-len(REFUSALS):], REFUSALS.values()):
        assert words in line
