# Shared by the scripts that build. Source it; it sets $root.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build qt6-base-dev qt6-qpa-plugins libgl-dev libqcustomplot-dev libopencv-core-dev
    libopencv-imgproc-dev libopencv-features2d-dev
    libhwy-dev libjpeg62-turbo-dev libpng-dev libtiff-dev libwebp-dev libgif-dev libopenexr-dev
    libdeflate-dev libpugixml-dev libyaml-cpp-dev libutfcpp-dev libprotozero-dev zlib1g-dev nlohmann-json3-dev
    libflatbuffers-dev flatbuffers-compiler libxxhash-dev rapidjson-dev libcli11-dev libfmt-dev
    fonts-dejavu-core fonts-inter fonts-jetbrains-mono)

# Prints those of the packages that are not installed, on one line; nothing if this is not Debian.
missing_among() {
    command -v dpkg-query >/dev/null || return 0
    local missing=() package
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    echo "${missing[*]}"
}

install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so these are assumed to be installed: $*" >&2
        return
    fi
    local missing as_root=()
    read -ra missing <<<"$(missing_among "$@")"
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Models run in ONNX Runtime and LiteRT, which Debian lacks. The programs look for this Python beside their own folder.
install_model_runtime() {
    local runtime=$root/build/runtime wanted=(onnxruntime ai-edge-litert)
    [[ $(cat "$runtime/ready" 2>/dev/null) != "${wanted[*]}" ]] || return 0
    install_missing python3-venv
    echo "Installing ONNX Runtime and LiteRT into $runtime" >&2
    /usr/bin/python3 -m venv --clear "$runtime" && "$runtime/bin/pip" install --quiet "${wanted[@]}" >&2 &&
        echo "${wanted[*]}" >"$runtime/ready"
}

# configure PRESET [CMAKE OPTION...]
configure() {
    cmake -S "$root" --preset "$1" --log-level=WARNING "${@:2}" >&2
}
