"""Compiles and runs the C++ that the product prints."""

import subprocess
from pathlib import Path

import numpy as np
from files import ROOT

FLAGS = [f"-I{ROOT}/core/api", "-I/usr/include/opencv4", "-lopencv_imgproc", "-lopencv_core"]


def run_program(declarations, statements):
    includes = "#include <opencv2/imgproc.hpp>\n#include <tensor_inspector/dump.hpp>\n#include <tensor_inspector/resize.hpp>\n"
    Path("program.cpp").write_text(f"{includes}{declarations}int main() {{\n{statements}}}\n")
    subprocess.run(["g++", "-Wall", "-Werror", "program.cpp", *FLAGS, "-o", "program"], check=True)
    subprocess.run(["./program"], check=True)


def preprocessed(programs, photos):
    """What each program's `preprocess` makes of each RGB photo. They are compiled as one file, since the compiler takes seconds."""
    statements = ""
    for place, pixels in enumerate(photos):
        pixels[..., ::-1].tofile(f"photo{place}")
        statements += f"""cv::Mat photo{place}({pixels.shape[0]}, {pixels.shape[1]}, CV_8UC3);
            std::ifstream("photo{place}").read(reinterpret_cast<char*>(photo{place}.data), {pixels.size});\n"""
        for number in range(len(programs)):
            statements += f'tensor_inspector::dump("made{number}-{place}.npy", program{number}::preprocess(photo{place}));\n'
    run_program("".join(f"namespace program{number} {{\n{code}}}\n" for number, code in enumerate(programs)), statements)
    return [[np.load(f"made{number}-{place}.npy") for place in range(len(photos))] for number in range(len(programs))]
