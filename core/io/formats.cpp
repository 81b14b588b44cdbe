#include "core/io/formats.hpp"

#include "core/base/strings.hpp"
#include "core/io/containers/npy.hpp"
#include "core/io/containers/zip.hpp"
#include "core/io/readers.hpp"

#include <algorithm>
#include <array>

namespace ti {
namespace {

using enum Format::Content;

constexpr std::array kFormats{
    Format{Tensors, "NumPy array", ".npy", looksLikeNpy, listNpy},
    Format{Tensors, "npz or torch.save archive", ".npz .pt .pth .ckpt .pt2", looksLikeZip, listZip},
    Format{Tensors, "legacy torch.save file", ".pt .pth", looksLikeLegacyTorch, listLegacyTorch},
    Format{Tensors, "pickle", ".pkl .pickle", looksLikePickle, listPickle, false},
    Format{Images, "PNG image", ".png", looksLikePng, listPng},
    Format{Images, "JPEG image", ".jpg .jpeg", looksLikeJpeg, listJpeg},
    Format{Images, "TIFF image", ".tif .tiff", looksLikeTiff, listTiff},
    Format{Images, "WebP image", ".webp", looksLikeWebp, listWebp},
    Format{Images, "GIF image", ".gif", looksLikeGif, listGif},
    Format{Images, "EXR image", ".exr", looksLikeExr, listExr},
    Format{Images, "BMP image", ".bmp", looksLikeBmp, listBmp},
    Format{Images, "PNM or PFM image", ".pbm .pgm .ppm .pnm .pfm", looksLikePnm, listPnm},
    // These have no magic number, so they are tried after the formats that have one.
    Format{Tensors, "safetensors file", ".safetensors", looksLikeSafetensors, listSafetensors},
    Format{Tensors, "ONNX tensor", ".pb", looksLikeOnnx, listOnnx},
};

bool listsWord(std::string_view words, std::string_view word) {
    // A folder's scan asks this for every file, so it allocates nothing.
    for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
        end = std::min(words.find(' ', start), words.size());
        if (words.substr(start, end - start) == word)
            return true;
    }
    return false;
}

} // namespace

std::span<const Format> allFormats() {
    return kFormats;
}

const Format* formatOfContent(const Bytes& bytes) {
    const auto* found = std::ranges::find_if(kFormats, [&](const Format& format) { return format.looksLike(bytes); });
    return found == kFormats.end() ? nullptr : found;
}

const Format* formatOfExtension(std::string_view extension) {
    const auto* found =
        std::ranges::find_if(kFormats, [&](const Format& format) { return listsWord(format.extensions, extension); });
    return found == kFormats.end() ? nullptr : found;
}

bool isDumpExtension(std::string_view extension) {
    return listsWord(kDumpExtensions, extension);
}

bool isDataExtension(std::string_view extension) {
    if (const Format* format = formatOfExtension(extension))
        return format->includedInFolderScan;
    return isDumpExtension(extension) || listsWord(".avif .heic .heif .jxl .jp2", extension);
}

} // namespace ti
