#include "core/io/formats.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/containers/npy.hpp"
#include "core/io/containers/zip.hpp"
#include "core/io/readers.hpp"

#include <algorithm>
#include <array>

namespace ti {
namespace {

using enum Format::Holds;

constexpr std::array kFormats{
    Format{Tensors, "NumPy array", ".npy", looksLikeNpy, listNpy},
    Format{Tensors, "npz or torch.save archive", ".npz .pt .pth .ckpt", looksLikeZip, listZip},
    Format{Tensors, "legacy torch.save file", ".pt .pth", looksLikeLegacyTorch, listLegacyTorch},
    Format{Pictures, "PNG picture", ".png", looksLikePng, listPng},
    Format{Pictures, "JPEG picture", ".jpg .jpeg", looksLikeJpeg, listJpeg},
    Format{Pictures, "TIFF picture", ".tif .tiff", looksLikeTiff, listTiff},
    Format{Pictures, "WebP picture", ".webp", looksLikeWebp, listWebp},
    Format{Pictures, "GIF picture", ".gif", looksLikeGif, listGif},
    Format{Pictures, "EXR picture", ".exr", looksLikeExr, listExr},
    Format{Pictures, "BMP picture", ".bmp", looksLikeBmp, listBmp},
    Format{Pictures, "PNM or PFM picture", ".pbm .pgm .ppm .pnm .pfm", looksLikePnm, listPnm},
    // No magic number, so these go after the formats that have one.
    Format{Tensors, "safetensors file", ".safetensors", looksLikeSafetensors, listSafetensors},
    Format{Tensors, "ONNX tensor", ".pb", looksLikeOnnx, listOnnx},
};

struct Stranger {
    std::size_t offset;
    std::string_view magic;
    std::string_view cause;
};

constexpr std::string_view kAvif = "an AVIF picture, which is not read; convert it to PNG";
constexpr std::string_view kHeif = "a HEIF picture, which is not read; convert it to PNG";

constexpr std::array kStrangers{
    Stranger{0, "version https://git-lfs", "a Git LFS pointer, not the data; run 'git lfs pull'"},
    Stranger{4, "ftypavi", kAvif},
    Stranger{4, "ftyphei", kHeif},
    Stranger{4, "ftyphev", kHeif},
    Stranger{4, "ftypmif1", kHeif},
    Stranger{4, "ftypmsf1", kHeif},
    Stranger{4, "ftyp", "an MP4 or QuickTime video, which is not read; save a frame as PNG"},
    Stranger{4, "JXL \r\n", "a JPEG XL picture, which is not read; convert it to PNG"},
    Stranger{4, "jP  \r\n", "a JPEG 2000 picture, which is not read; convert it to PNG"},
    Stranger{0, "\x89HDF\r\n", "an HDF5 file, which is not read; save the array with np.save"},
    Stranger{0, "%PDF-", "a PDF document, not a tensor or picture"},
};

bool listsWord(std::string_view words, std::string_view word) {
    return std::ranges::count(split(words, " "), word) > 0;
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
    return formatOfExtension(extension) != nullptr || isDumpExtension(extension) ||
           listsWord(".avif .heic .heif .jxl .jp2", extension);
}

void rejectKnownStrangers(const Bytes& bytes) {
    if (bytes.size() == 0)
        reject("the file is empty");
    const std::string_view start = bytes.text().substr(0, 256);
    for (const Stranger& stranger : kStrangers)
        if (start.size() > stranger.offset && start.substr(stranger.offset).starts_with(stranger.magic))
            reject("{}", stranger.cause);
    const std::string text = lowered(trimmed(start));
    if (text.starts_with("<!doctype") || text.starts_with("<html") || text.starts_with("<?xml"))
        reject("an HTML or XML page, not a tensor or picture; a download probably failed");
}

} // namespace ti
