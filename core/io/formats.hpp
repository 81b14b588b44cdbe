#pragma once

#include "core/io/entry.hpp"

namespace ti {

struct Format {
    enum class Content : std::uint8_t { Tensors, Images };

    Content content;
    std::string_view name;
    std::string_view extensions; ///< Separated by spaces, each with its dot.
    bool (*looksLike)(const Bytes&);
    Entries (*list)(const Bytes&, const FormatHints&);
    bool includedInFolderScan = true;
};

/// The formats with a header, in the order in which they are tried.
[[nodiscard]] std::span<const Format> allFormats();
[[nodiscard]] const Format* formatOfContent(const Bytes& bytes);
[[nodiscard]] const Format* formatOfExtension(std::string_view extension);

constexpr std::string_view kDumpExtensions = ".bin .raw .dat .rgb .yuv .nv12 .nv21 .i420 .yv12 .yuyv .uyvy";

[[nodiscard]] bool isDumpExtension(std::string_view extension);
/// Whether a file with this extension is meant to hold a tensor or an image, even in an unsupported format. Pickles are
/// excluded, because the pickles in a dataset's folder mostly hold its labels or splits.
[[nodiscard]] bool isDataExtension(std::string_view extension);

} // namespace ti
